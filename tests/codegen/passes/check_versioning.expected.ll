; Function Attrs: noreturn
declare void @throw() #0

declare void @work(i32)

define void @null_check(ptr %object, i32 %count) {
entry:
  %object.fr = freeze ptr %object
  %isNull.not = icmp eq ptr %object.fr, null
  br i1 %isNull.not, label %loop.checked, label %loop.preheader, !prof !0

loop.preheader:                                   ; preds = %entry
  %smax = call i32 @llvm.smax.i32(i32 %count, i32 1)
  br label %loop

loop.checked:                                     ; preds = %entry
  call void @work(i32 0)
  call void @throw()
  unreachable

loop:                                             ; preds = %loop.preheader, %loop
  %i = phi i32 [ %next, %loop ], [ 0, %loop.preheader ]
  call void @work(i32 %i)
  store i32 %i, ptr %object.fr, align 4
  %next = add nuw nsw i32 %i, 1
  %exitcond.not = icmp eq i32 %next, %smax
  br i1 %exitcond.not, label %done, label %loop

done:                                             ; preds = %loop
  ret void
}

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare i32 @llvm.smax.i32(i32, i32) #1

attributes #0 = { noreturn }
attributes #1 = { nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }

!0 = !{!"branch_weights", i32 1, i32 1048575}
