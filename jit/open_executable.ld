SECTIONS {
  /* The objects that are named one by one have the functions that compiled code calls. */
  .text : { KEEP(*/CMakeFiles/*(.text .text.monocc_*)) *(.text .text.*) }
  .rodata.str1.1 : { *(.rodata.str1.1 .rodata.*.str1.1) }
  .rodata : { *(.rodata .rodata.*) }
  .gcc_except_table : { *(.gcc_except_table .gcc_except_table.*) }
  .data.rel.ro : { *(.data.rel.ro .data.rel.ro.*) }
  .data : { *(.data .data.*) }
  .bss : { *(.bss .bss.*) }
  /* Unwind tables keep every function that they describe, and no exception passes through LLVM. */
  .eh_frame : { KEEP(*/CMakeFiles/*(.eh_frame)) KEEP(*libmonocc_*(.eh_frame)) KEEP(*libstdc++*(.eh_frame)) KEEP(*libgcc*(.eh_frame)) }
  /DISCARD/ : { *(.llvm_addrsig .debug_*) }
}
