; Function Attrs: uwtable
define monocc i32 @"Fields:Read (Node)"(ptr readonly captures(address_is_null) %arg_node) #0 {
BB0:
  %t1 = icmp eq ptr %arg_node, null
  br i1 %t1, label %BB2, label %BB1

BB1:                                              ; preds = %BB0
  %t2 = getelementptr inbounds nuw i8, ptr %arg_node, i64 24
  %t3 = load atomic i32, ptr %t2 unordered, align 4, !tbaa !2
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
  store atomic ptr %arg_next, ptr %t2 release, align 8, !tbaa !8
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

!llvm.module.flags = !{!0, !1}

!0 = !{i32 8, !"PIC Level", i32 2}
!1 = !{i32 2, !"Debug Info Version", i32 3}
!2 = !{!3, !3, i64 0}
!3 = !{!"number field in word 3", !4, i64 0}
!4 = !{!"number field", !5, i64 0}
!5 = !{!"number", !6, i64 0}
!6 = !{!"any", !7, i64 0}
!7 = !{!"monocc"}
!8 = !{!9, !9, i64 0}
!9 = !{!"reference field in word 1", !10, i64 0}
!10 = !{!"reference field", !11, i64 0}
!11 = !{!"reference", !6, i64 0}
