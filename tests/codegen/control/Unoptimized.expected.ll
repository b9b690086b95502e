@"type Node" = external hidden global [176 x i8], align 8

; Function Attrs: optsize uwtable
define monocc i32 @"Unoptimized:Read (Node[],int)"(ptr %arg_nodes, i32 %arg_index) #0 {
BB0:
  %t1 = icmp eq ptr %arg_nodes, null
  br i1 %t1, label %BB4, label %BB1

BB1:                                              ; preds = %BB0
  %t2 = getelementptr inbounds i8, ptr %arg_nodes, i64 8
  %t3 = load i32, ptr %t2, align 4, !range !3
  %t4 = icmp uge i32 %arg_index, %t3
  br i1 %t4, label %BB5, label %BB2

BB2:                                              ; preds = %BB1
  %t5 = zext i32 %arg_index to i64
  %t6 = getelementptr inbounds i8, ptr %arg_nodes, i64 16
  %t7 = getelementptr inbounds nuw [8 x i8], ptr %t6, i64 %t5
  %t8 = load ptr, ptr %t7, align 8
  %t9 = icmp eq ptr %t8, null
  br i1 %t9, label %BB4, label %BB3

BB3:                                              ; preds = %BB2
  %t10 = getelementptr inbounds i8, ptr %t8, i64 24
  %t11 = load i32, ptr %t10, align 4
  ret i32 %t11

BB4:                                              ; preds = %BB2, %BB0
  call monocc void @"[Monocc.Runtime]Monocc.Runtime.Faults:NullReference ()"() #2
  unreachable

BB5:                                              ; preds = %BB1
  call monocc void @"[Monocc.Runtime]Monocc.Runtime.Faults:IndexOutOfRange ()"() #2
  unreachable
}

declare monocc void @"[Monocc.Runtime]Monocc.Runtime.Faults:NullReference ()"()

declare monocc void @"[Monocc.Runtime]Monocc.Runtime.Faults:IndexOutOfRange ()"()

; Function Attrs: optsize uwtable
define monocc ptr @"Unoptimized:Allocate ()"() #0 {
BB0:
  %t1 = call ptr @monocc_new(ptr @"type Node")
  call monocc void @"Node:.ctor ()"(ptr %t1)
  ret ptr %t1
}

; Function Attrs: allockind("alloc,zeroed") memory(argmem: read, inaccessiblemem: readwrite)
declare noalias nonnull align 16 dereferenceable(16) ptr @monocc_new(ptr) #1

declare monocc void @"Node:.ctor ()"(ptr)

attributes #0 = { optsize uwtable "probe-stack"="inline-asm" }
attributes #1 = { allockind("alloc,zeroed") memory(argmem: read, inaccessiblemem: readwrite) "alloc-family"="monocc" }
attributes #2 = { noreturn }

!llvm.module.flags = !{!0, !1, !2}

!0 = !{i32 8, !"PIC Level", i32 2}
!1 = !{i32 2, !"Debug Info Version", i32 3}
!2 = !{i32 7, !"monocc.write-barriers", i32 1}
!3 = !{i32 0, i32 -2147483648}
