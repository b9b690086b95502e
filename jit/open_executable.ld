SECTIONS {
  .text : { *(.text .text.*) }
  .rodata.str1.1 : { *(.rodata.str1.1 .rodata.*.str1.1) }
  .rodata : { *(.rodata .rodata.*) }
  .gcc_except_table : { *(.gcc_except_table .gcc_except_table.*) }
  .data.rel.ro : { *(.data.rel.ro .data.rel.ro.*) }
  .data : { *(.data .data.*) }
  .bss : { *(.bss .bss.*) }
  /DISCARD/ : { *(.llvm_addrsig) }
}
