@monocc_card_table = external hidden global [16 x i8], align 8

; Function Attrs: uwtable
define monocc i32 @"Fields:Read (Node)"(ptr readonly captures(address_is_null) %arg_node) #0 {
BB0:
  %t1 = icmp eq ptr %arg_node, null
  br i1 %t1, label %BB2, label %BB1

BB1:                                              ; preds = %BB0
  %t2 = getelementptr inbounds nuw i8, ptr %arg_node, i64 24
  %t3 = load atomic i32, ptr %t2 unordered, align 4, !tbaa !3
  ret i32 %t3

BB2:                                              ; preds = %BB0
  call monocc void @"[Monocc.Runtime]Monocc.Runtime.Faults:NullReference ()"() #2
  unreachable
}

; Function Attrs: noreturn
declare monocc void @"[Monocc.Runtime]Monocc.Runtime.Faults:NullReference ()"() #1

; Function Attrs: uwtable
define monocc void @"Fields:Write (Node,Node)"(ptr writeonly captures(address_is_null) %arg_node, ptr %arg_next) #0 {
BB0:
  %t1 = icmp eq ptr %arg_node, null
  br i1 %t1, label %BB2, label %BB1

BB1:                                              ; preds = %BB0
  %t2 = getelementptr inbounds nuw i8, ptr %arg_node, i64 8
  %t3 = ptrtoint ptr %t2 to i64
  %t4 = lshr i64 %t3, 8
  %t5 = load i64, ptr getelementptr inbounds (i8, ptr @monocc_card_table, i64 8), align 8, !invariant.load !10
  %t6 = and i64 %t4, %t5
  %t7 = load ptr, ptr @monocc_card_table, align 8, !invariant.load !10
  %t8 = getelementptr i8, ptr %t7, i64 %t6
  store atomic i8 1, ptr %t8 syncscope("singlethread") release, align 1
  store atomic ptr %arg_next, ptr %t2 release, align 8, !tbaa !11
  ret void

BB2:                                              ; preds = %BB0
  call monocc void @"[Monocc.Runtime]Monocc.Runtime.Faults:NullReference ()"() #2
  unreachable
}

; Function Attrs: uwtable
define monocc nonnull ptr @"Fields:Address (Node)"(ptr readnone captures(address_is_null, ret: address, provenance) %arg_node) #0 {
BB0:
  %t1 = icmp eq ptr %arg_node, null
  br i1 %t1, label %BB2, label %BB1

BB1:                                              ; preds = %BB0
  %t2 = getelementptr inbounds nuw i8, ptr %arg_node, i64 16
  ret ptr %t2

BB2:                                              ; preds = %BB0
  call monocc void @"[Monocc.Runtime]Monocc.Runtime.Faults:NullReference ()"() #2
  unreachable
}

attributes #0 = { uwtable "probe-stack"="inline-asm" }
attributes #1 = { noreturn }
attributes #2 = { nomerge noreturn }

!llvm.module.flags = !{!0, !1, !2}

!0 = !{i32 8, !"PIC Level", i32 2}
!1 = !{i32 2, !"Debug Info Version", i32 3}
!2 = !{i32 7, !"monocc.write-barriers", i32 1}
!3 = !{!4, !4, i64 0}
!4 = !{!"number field at 24", !5, i64 0}
!5 = !{!"number field in word 3", !6, i64 0}
!6 = !{!"number field", !7, i64 0}
!7 = !{!"number", !8, i64 0}
!8 = !{!"any", !9, i64 0}
!9 = !{!"monocc"}
!10 = !{}
!11 = !{!12, !12, i64 0}
!12 = !{!"reference field in word 1", !13, i64 0}
!13 = !{!"reference field", !14, i64 0}
!14 = !{!"reference", !8, i64 0}
