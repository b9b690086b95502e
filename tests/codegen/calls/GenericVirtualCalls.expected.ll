@"key GenericVirtualCalls/Visitor:Visit<int> (int)" = external hidden global [8 x i8], align 8

; Function Attrs: uwtable
define monocc i32 @"GenericVirtualCalls:Call (GenericVirtualCalls/Visitor)"(ptr %arg_visitor) #0 {
BB0:
  %t1 = icmp eq ptr %arg_visitor, null
  br i1 %t1, label %BB2, label %BB1

BB1:                                              ; preds = %BB0
  %t2 = load atomic ptr, ptr %arg_visitor unordered, align 8, !tbaa !3
  %t3 = getelementptr inbounds nuw i8, ptr %t2, i64 40
  %t4 = load atomic ptr, ptr %t3 unordered, align 8, !tbaa !3
  %t5 = load atomic i64, ptr %t4 unordered, align 8, !tbaa !3
  %t6 = and i64 %t5, 2054637952
  %t7 = getelementptr inbounds nuw i8, ptr %t4, i64 16
  %t8 = getelementptr i8, ptr %t7, i64 %t6
  %t9 = load atomic ptr, ptr %t8 unordered, align 8, !tbaa !3
  %t10 = icmp eq ptr %t9, @"key GenericVirtualCalls/Visitor:Visit<int> (int)"
  %t11 = getelementptr inbounds nuw i8, ptr %t8, i64 8
  %t12 = getelementptr i8, ptr %t2, i64 -8
  %t13 = select i1 %t10, ptr %t11, ptr %t12
  %t14 = load atomic ptr, ptr %t13 unordered, align 8, !tbaa !3
  %t15 = call monocc i32 %t14(ptr nonnull %arg_visitor, i32 1, ptr nest nonnull @"key GenericVirtualCalls/Visitor:Visit<int> (int)")
  ret i32 %t15

BB2:                                              ; preds = %BB0
  call monocc void @"[Monocc.Runtime]Monocc.Runtime.Faults:NullReference ()"() #2
  unreachable
}

; Function Attrs: noreturn
declare monocc void @"[Monocc.Runtime]Monocc.Runtime.Faults:NullReference ()"() #1

attributes #0 = { uwtable "probe-stack"="inline-asm" }
attributes #1 = { noreturn }
attributes #2 = { nomerge noreturn }

!llvm.module.flags = !{!0, !1, !2}

!0 = !{i32 8, !"PIC Level", i32 2}
!1 = !{i32 2, !"Debug Info Version", i32 3}
!2 = !{i32 7, !"monocc.write-barriers", i32 1}
!3 = !{!4, !4, i64 0}
!4 = !{!"runtime", !5, i64 0}
!5 = !{!"monocc"}
