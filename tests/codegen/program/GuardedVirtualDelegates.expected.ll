; Function Attrs: uwtable
define monocc i32 @"GuardedVirtualDelegates:Call (GuardedVirtualDelegates/Step)"(ptr readonly captures(address_is_null) %arg_step) #0 {
BB0:
  %t1 = icmp eq ptr %arg_step, null
  br i1 %t1, label %BB2, label %BB1

BB1:                                              ; preds = %BB0
  %t2 = getelementptr inbounds nuw i8, ptr %arg_step, i64 24
  %t3 = load atomic ptr, ptr %t2 unordered, align 8, !tbaa !3
  %t4 = icmp eq ptr %t3, @"GuardedVirtualDelegates/Doubler:Next (int)"
  br i1 %t4, label %BB3, label %BB4, !prof !9

BB2:                                              ; preds = %BB0
  call monocc void @"[Monocc.Runtime]Monocc.Runtime.Faults:NullReference ()"() #3
  unreachable

BB3:                                              ; preds = %BB1, %BB4
  %t5 = phi i32 [ %t8, %BB4 ], [ 2, %BB1 ]
  ret i32 %t5

BB4:                                              ; preds = %BB1
  %t6 = getelementptr inbounds nuw i8, ptr %arg_step, i64 8
  %t7 = load atomic ptr, ptr %t6 unordered, align 8, !tbaa !10
  %t8 = call monocc i32 %t3(ptr %t7, i32 1)
  br label %BB3
}

; Function Attrs: alwaysinline uwtable
declare monocc i32 @"GuardedVirtualDelegates/Doubler:Next (int)"(ptr, i32) #1

; Function Attrs: noreturn
declare monocc void @"[Monocc.Runtime]Monocc.Runtime.Faults:NullReference ()"() #2

attributes #0 = { uwtable "probe-stack"="inline-asm" }
attributes #1 = { alwaysinline uwtable "probe-stack"="inline-asm" }
attributes #2 = { noreturn }
attributes #3 = { nomerge noreturn }

!llvm.module.flags = !{!0, !1, !2}

!0 = !{i32 8, !"PIC Level", i32 2}
!1 = !{i32 2, !"Debug Info Version", i32 3}
!2 = !{i32 7, !"monocc.write-barriers", i32 1}
!3 = !{!4, !4, i64 0}
!4 = !{!"number field in word 3", !5, i64 0}
!5 = !{!"number field", !6, i64 0}
!6 = !{!"number", !7, i64 0}
!7 = !{!"any", !8, i64 0}
!8 = !{!"monocc"}
!9 = !{!"branch_weights", i32 2, i32 1}
!10 = !{!11, !11, i64 0}
!11 = !{!"reference field in word 1", !12, i64 0}
!12 = !{!"reference field", !13, i64 0}
!13 = !{!"reference", !7, i64 0}
