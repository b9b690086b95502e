; Function Attrs: uwtable
define monocc void @"Blocks:Copy (byte*,byte*,uint)"(ptr writeonly captures(address_is_null) %arg_to, ptr readonly captures(address_is_null) %arg_from, i32 %arg_size) #0 {
BB0:
  %t1 = icmp eq ptr %arg_to, null
  %t2 = icmp eq ptr %arg_from, null
  %t3 = or i1 %t1, %t2
  %t4 = icmp ne i32 %arg_size, 0
  %t5 = and i1 %t3, %t4
  br i1 %t5, label %BB2, label %BB1

BB1:                                              ; preds = %BB0
  %t6 = zext i32 %arg_size to i64
  call void @llvm.memmove.p0.p0.i64(ptr align 1 %arg_to, ptr align 1 %arg_from, i64 %t6, i1 false)
  ret void

BB2:                                              ; preds = %BB0
  call monocc void @"[Monocc.Runtime]Monocc.Runtime.Faults:NullReference ()"() #4
  unreachable
}

; Function Attrs: mustprogress nocallback nofree nounwind willreturn memory(argmem: readwrite)
declare void @llvm.memmove.p0.p0.i64(ptr writeonly captures(none), ptr readonly captures(none), i64, i1 immarg) #1

; Function Attrs: noreturn
declare monocc void @"[Monocc.Runtime]Monocc.Runtime.Faults:NullReference ()"() #2

; Function Attrs: uwtable
define monocc void @"Blocks:Fill (byte*,uint)"(ptr writeonly captures(address_is_null) %arg_to, i32 %arg_size) #0 {
BB0:
  %t1 = icmp eq ptr %arg_to, null
  %t2 = icmp ne i32 %arg_size, 0
  %t3 = and i1 %t1, %t2
  br i1 %t3, label %BB2, label %BB1

BB1:                                              ; preds = %BB0
  %t4 = zext i32 %arg_size to i64
  call void @llvm.memset.p0.i64(ptr align 1 %arg_to, i8 7, i64 %t4, i1 false)
  ret void

BB2:                                              ; preds = %BB0
  call monocc void @"[Monocc.Runtime]Monocc.Runtime.Faults:NullReference ()"() #4
  unreachable
}

; Function Attrs: mustprogress nocallback nofree nounwind willreturn memory(argmem: write)
declare void @llvm.memset.p0.i64(ptr writeonly captures(none), i8, i64, i1 immarg) #3

; Function Attrs: uwtable
define monocc void @"Blocks:OnStack (int)"(i32 %arg_size) #0 {
BB0:
  %t1 = zext i32 %arg_size to i64
  %t2 = add nuw nsw i64 %t1, 15
  %t3 = and i64 %t2, 8589934576
  %t4 = alloca i8, i64 %t3, align 16
  %t5 = icmp eq i32 %arg_size, 0
  %t6 = select i1 %t5, ptr null, ptr %t4
  call void @llvm.memset.p0.i64(ptr align 16 %t6, i8 0, i64 %t1, i1 false)
  call monocc void @"Opaque:Change<byte> (byte&)"(ptr %t6)
  ret void
}

declare monocc void @"Opaque:Change<byte> (byte&)"(ptr)

attributes #0 = { uwtable "probe-stack"="inline-asm" }
attributes #1 = { mustprogress nocallback nofree nounwind willreturn memory(argmem: readwrite) }
attributes #2 = { noreturn }
attributes #3 = { mustprogress nocallback nofree nounwind willreturn memory(argmem: write) }
attributes #4 = { nomerge noreturn }

!llvm.module.flags = !{!0, !1, !2}

!0 = !{i32 8, !"PIC Level", i32 2}
!1 = !{i32 2, !"Debug Info Version", i32 3}
!2 = !{i32 7, !"monocc.write-barriers", i32 1}
