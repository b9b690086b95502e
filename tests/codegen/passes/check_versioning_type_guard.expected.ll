@record = external global i8

define i32 @guarded_call(ptr %object, ptr %target, i32 %count) {
entry:
  %object.fr = freeze ptr %object
  %.not = icmp eq ptr %object.fr, null
  br i1 %.not, label %entry.split.checked, label %entry.split, !prof !0

entry.split.checked:                              ; preds = %entry.split, %entry
  br label %loop.checked

loop.checked:                                     ; preds = %called.checked, %entry.split.checked
  %sum.checked = phi i32 [ 1, %entry.split.checked ], [ %next.checked, %called.checked ]
  %type.checked = load ptr, ptr %object.fr, align 8
  %isExpected.checked = icmp eq ptr %type.checked, @record
  br i1 %isExpected.checked, label %called.checked, label %otherwise.checked

otherwise.checked:                                ; preds = %loop.checked
  %returned.checked = call i32 %target(ptr nonnull %object.fr)
  br label %called.checked

called.checked:                                   ; preds = %otherwise.checked, %loop.checked
  %result.checked = phi i32 [ 3, %loop.checked ], [ %returned.checked, %otherwise.checked ]
  %next.checked = mul i32 %sum.checked, %result.checked
  %more.checked = icmp slt i32 %next.checked, %count
  br i1 %more.checked, label %loop.checked, label %done, !llvm.loop !1

entry.split:                                      ; preds = %entry
  %0 = load ptr, ptr %object.fr, align 8
  %.fr = freeze ptr %0
  %1 = icmp eq ptr %.fr, @record
  br i1 %1, label %loop.preheader, label %entry.split.checked, !prof !4

loop.preheader:                                   ; preds = %entry.split
  br label %loop

loop:                                             ; preds = %loop.preheader, %loop
  %sum = phi i32 [ %next, %loop ], [ 1, %loop.preheader ]
  %next = mul i32 %sum, 3
  %more = icmp slt i32 %next, %count
  br i1 %more, label %loop, label %done.loopexit

done.loopexit:                                    ; preds = %loop
  br label %done

done:                                             ; preds = %done.loopexit, %called.checked
  %next.lcssa = phi i32 [ %next.checked, %called.checked ], [ %next, %done.loopexit ]
  ret i32 %next.lcssa
}

!0 = !{!"branch_weights", i32 1, i32 1048575}
!1 = distinct !{!1, !2, !3}
!2 = !{!"llvm.loop.isvectorized", i32 1}
!3 = !{!"llvm.loop.unroll.disable"}
!4 = !{!"branch_weights", i32 1048575, i32 1}
