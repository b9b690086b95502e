; Function Attrs: noreturn
declare void @throw() #0

define i32 @sum(ptr %items, i64 %length, i64 %count) {
entry:
  %length.fr = freeze i64 %length
  %count.fr = freeze i64 %count
  %0 = call i64 @llvm.usub.sat.i64(i64 %count.fr, i64 1)
  %1 = icmp ult i64 %0, 2147483648
  %2 = icmp ult i64 %0, %length.fr
  %or.cond = and i1 %1, %2
  br i1 %or.cond, label %loop.preheader, label %loop.checked.preheader, !prof !0

loop.checked.preheader:                           ; preds = %entry
  %umax = call i64 @llvm.umax.i64(i64 %count.fr, i64 1)
  br label %loop.checked

loop.preheader:                                   ; preds = %entry
  %umax5 = call i64 @llvm.umax.i64(i64 %count.fr, i64 1)
  br label %loop

loop.checked:                                     ; preds = %loop.checked.preheader, %body.checked
  %i.checked = phi i64 [ %next.checked, %body.checked ], [ 0, %loop.checked.preheader ]
  %sum.checked = phi i32 [ %newSum.checked, %body.checked ], [ 0, %loop.checked.preheader ]
  %exitcond.not = icmp eq i64 %i.checked, %length.fr
  br i1 %exitcond.not, label %fault, label %body.checked

body.checked:                                     ; preds = %loop.checked
  %address.checked = getelementptr inbounds i32, ptr %items, i64 %i.checked
  %item.checked = load i32, ptr %address.checked, align 4
  store i32 0, ptr %address.checked, align 4
  %newSum.checked = add i32 %sum.checked, %item.checked
  %next.checked = add nuw i64 %i.checked, 1
  %exitcond4.not = icmp eq i64 %next.checked, %umax
  br i1 %exitcond4.not, label %done, label %loop.checked, !llvm.loop !1

loop:                                             ; preds = %loop.preheader, %loop
  %i = phi i64 [ %next, %loop ], [ 0, %loop.preheader ]
  %sum = phi i32 [ %newSum, %loop ], [ 0, %loop.preheader ]
  %address = getelementptr inbounds i32, ptr %items, i64 %i
  %item = load i32, ptr %address, align 4
  store i32 0, ptr %address, align 4
  %newSum = add i32 %sum, %item
  %next = add nuw i64 %i, 1
  %exitcond6.not = icmp eq i64 %next, %umax5
  br i1 %exitcond6.not, label %done.loopexit, label %loop

fault:                                            ; preds = %loop.checked
  call void @throw()
  unreachable

done.loopexit:                                    ; preds = %loop
  br label %done

done:                                             ; preds = %done.loopexit, %body.checked
  %newSum.lcssa = phi i32 [ %newSum.checked, %body.checked ], [ %newSum, %done.loopexit ]
  ret i32 %newSum.lcssa
}

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare i64 @llvm.umax.i64(i64, i64) #1

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare i64 @llvm.usub.sat.i64(i64, i64) #1

attributes #0 = { noreturn }
attributes #1 = { nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }

!0 = !{!"branch_weights", i32 -8192, i32 8191}
!1 = distinct !{!1, !2, !3}
!2 = !{!"llvm.loop.isvectorized", i32 1}
!3 = !{!"llvm.loop.unroll.disable"}
