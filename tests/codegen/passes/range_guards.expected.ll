; Function Attrs: noreturn
declare void @throw() #0

define void @fixed_step(ptr %items, i32 %length, i32 %count) {
entry:
  %smax = call i32 @llvm.smax.i32(i32 %count, i32 1)
  %0 = add nsw i32 %smax, -1
  %1 = zext i32 %0 to i64
  %2 = zext i32 %length to i64
  %3 = mul nuw nsw i64 %1, 3
  %4 = icmp slt i32 %count, 1431655767
  %5 = icmp samesign ult i64 %3, %2
  %6 = and i1 %4, %5
  %7 = freeze i1 %6
  br i1 %7, label %loop.preheader, label %loop.checked.preheader, !prof !0

loop.checked.preheader:                           ; preds = %entry
  %smax3 = call i32 @llvm.smax.i32(i32 %count, i32 1)
  %wide.trip.count = zext nneg i32 %smax3 to i64
  br label %loop.checked

loop.preheader:                                   ; preds = %entry
  %smax7 = call i32 @llvm.smax.i32(i32 %count, i32 1)
  %wide.trip.count8 = zext nneg i32 %smax7 to i64
  br label %loop

loop.checked:                                     ; preds = %loop.checked.preheader, %body.checked
  %indvars.iv = phi i64 [ 0, %loop.checked.preheader ], [ %indvars.iv.next, %body.checked ]
  %8 = trunc nuw nsw i64 %indvars.iv to i32
  %index.checked = mul i32 %8, 3
  %isInside.checked = icmp ult i32 %index.checked, %length
  br i1 %isInside.checked, label %body.checked, label %fail

body.checked:                                     ; preds = %loop.checked
  %9 = sext i32 %index.checked to i64
  %element.checked = getelementptr inbounds i32, ptr %items, i64 %9
  %10 = trunc nuw nsw i64 %indvars.iv to i32
  store i32 %10, ptr %element.checked, align 4
  %indvars.iv.next = add nuw nsw i64 %indvars.iv, 1
  %exitcond.not = icmp eq i64 %indvars.iv.next, %wide.trip.count
  br i1 %exitcond.not, label %done, label %loop.checked, !llvm.loop !1

loop:                                             ; preds = %loop.preheader, %loop
  %indvars.iv4 = phi i64 [ 0, %loop.preheader ], [ %indvars.iv.next5, %loop ]
  %sext = mul i64 %indvars.iv4, 12884901888
  %11 = ashr exact i64 %sext, 30
  %element = getelementptr inbounds i8, ptr %items, i64 %11
  %12 = trunc nuw nsw i64 %indvars.iv4 to i32
  store i32 %12, ptr %element, align 4
  %indvars.iv.next5 = add nuw nsw i64 %indvars.iv4, 1
  %exitcond9.not = icmp eq i64 %indvars.iv.next5, %wide.trip.count8
  br i1 %exitcond9.not, label %done, label %loop

fail:                                             ; preds = %loop.checked
  call void @throw()
  unreachable

done:                                             ; preds = %body.checked, %loop
  ret void
}

define void @byte(ptr %items, i32 %length, i32 %count) {
entry:
  %length.fr = freeze i32 %length
  %0 = icmp ugt i32 %length.fr, 255
  br i1 %0, label %loop.preheader, label %loop.checked.preheader, !prof !0

loop.checked.preheader:                           ; preds = %entry
  %1 = trunc nuw i32 %length.fr to i8
  %smax = call i32 @llvm.smax.i32(i32 %count, i32 1)
  br label %loop.checked

loop.preheader:                                   ; preds = %entry
  %smax2 = call i32 @llvm.smax.i32(i32 %count, i32 1)
  br label %loop

loop.checked:                                     ; preds = %loop.checked.preheader, %body.checked
  %i.checked = phi i32 [ %next.checked, %body.checked ], [ 0, %loop.checked.preheader ]
  %byte.checked = load volatile i8, ptr %items, align 1
  %isInside.checked = icmp ult i8 %byte.checked, %1
  br i1 %isInside.checked, label %body.checked, label %fail

body.checked:                                     ; preds = %loop.checked
  %2 = zext i8 %byte.checked to i64
  %element.checked = getelementptr inbounds nuw i32, ptr %items, i64 %2
  store i32 %i.checked, ptr %element.checked, align 4
  %next.checked = add nuw nsw i32 %i.checked, 1
  %exitcond.not = icmp eq i32 %next.checked, %smax
  br i1 %exitcond.not, label %done, label %loop.checked, !llvm.loop !4

loop:                                             ; preds = %loop.preheader, %loop
  %i = phi i32 [ %next, %loop ], [ 0, %loop.preheader ]
  %byte = load volatile i8, ptr %items, align 1
  %3 = zext i8 %byte to i64
  %element = getelementptr inbounds nuw i32, ptr %items, i64 %3
  store i32 %i, ptr %element, align 4
  %next = add nuw nsw i32 %i, 1
  %exitcond3.not = icmp eq i32 %next, %smax2
  br i1 %exitcond3.not, label %done, label %loop

fail:                                             ; preds = %loop.checked
  call void @throw()
  unreachable

done:                                             ; preds = %body.checked, %loop
  ret void
}

define void @unknown(ptr %items, i32 %length, i32 %count) {
entry:
  br label %loop

loop:                                             ; preds = %body, %entry
  %i = phi i32 [ 0, %entry ], [ %next, %body ]
  %index = load volatile i32, ptr %items, align 4
  %isInside = icmp ult i32 %index, %length
  br i1 %isInside, label %body, label %fail

body:                                             ; preds = %loop
  %element = getelementptr inbounds i32, ptr %items, i32 %index
  store i32 %i, ptr %element, align 4
  %next = add nsw i32 %i, 1
  %more = icmp slt i32 %next, %count
  br i1 %more, label %loop, label %done

fail:                                             ; preds = %loop
  call void @throw()
  unreachable

done:                                             ; preds = %body
  ret void
}

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare i32 @llvm.smax.i32(i32, i32) #1

attributes #0 = { noreturn }
attributes #1 = { nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }

!0 = !{!"branch_weights", i32 1048575, i32 1}
!1 = distinct !{!1, !2, !3}
!2 = !{!"llvm.loop.isvectorized", i32 1}
!3 = !{!"llvm.loop.unroll.disable"}
!4 = distinct !{!4, !2, !3}
