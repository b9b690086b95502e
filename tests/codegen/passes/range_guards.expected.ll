; Function Attrs: noreturn
declare void @throw() #0

declare void @work(i64)

define void @fixed_step(ptr %items, i32 %length, i32 %count) {
entry:
  %smax = call i32 @llvm.smax.i32(i32 %count, i32 1)
  %0 = add nsw i32 %smax, -1
  %1 = zext i32 %0 to i64
  %2 = mul nuw nsw i64 %1, 3
  %3 = zext i32 %length to i64
  %4 = icmp samesign ult i64 %2, %3
  %5 = freeze i1 %4
  br i1 %5, label %loop.preheader, label %loop.checked.preheader, !prof !0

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
  %6 = trunc nuw nsw i64 %indvars.iv to i32
  %index.checked = mul i32 %6, 3
  %isInside.checked = icmp ult i32 %index.checked, %length
  br i1 %isInside.checked, label %body.checked, label %fail

body.checked:                                     ; preds = %loop.checked
  %7 = sext i32 %index.checked to i64
  %element.checked = getelementptr inbounds i32, ptr %items, i64 %7
  %8 = trunc nuw nsw i64 %indvars.iv to i32
  store i32 %8, ptr %element.checked, align 4
  %indvars.iv.next = add nuw nsw i64 %indvars.iv, 1
  %exitcond.not = icmp eq i64 %indvars.iv.next, %wide.trip.count
  br i1 %exitcond.not, label %done, label %loop.checked, !llvm.loop !1

loop:                                             ; preds = %loop.preheader, %loop
  %indvars.iv4 = phi i64 [ 0, %loop.preheader ], [ %indvars.iv.next5, %loop ]
  %sext = mul i64 %indvars.iv4, 12884901888
  %9 = ashr exact i64 %sext, 30
  %element = getelementptr inbounds i8, ptr %items, i64 %9
  %10 = trunc nuw nsw i64 %indvars.iv4 to i32
  store i32 %10, ptr %element, align 4
  %indvars.iv.next5 = add nuw nsw i64 %indvars.iv4, 1
  %exitcond9.not = icmp eq i64 %indvars.iv.next5, %wide.trip.count8
  br i1 %exitcond9.not, label %done.loopexit, label %loop

fail:                                             ; preds = %loop.checked
  call void @throw()
  unreachable

done.loopexit:                                    ; preds = %loop
  br label %done

done:                                             ; preds = %done.loopexit, %body.checked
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
  br i1 %exitcond3.not, label %done.loopexit, label %loop

fail:                                             ; preds = %loop.checked
  call void @throw()
  unreachable

done.loopexit:                                    ; preds = %loop
  br label %done

done:                                             ; preds = %done.loopexit, %body.checked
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

define void @tested_first(i32 %length, i32 %count, i32 %start) {
entry:
  %count.fr = freeze i32 %count
  %0 = zext i32 %count.fr to i64
  %1 = add nsw i64 %0, -1
  %2 = zext i32 %start to i64
  %3 = icmp ult i64 %1, 2147483648
  br i1 %3, label %entry.split, label %entry.split.checked, !prof !0

entry.split.checked:                              ; preds = %entry.split, %entry
  %4 = zext i32 %count.fr to i64
  %5 = zext i32 %start to i64
  %umax = call i32 @llvm.umax.i32(i32 %start, i32 %length)
  %6 = add i32 %umax, 1
  %7 = sub i32 %6, %start
  br label %loop.checked

loop.checked:                                     ; preds = %body.checked, %entry.split.checked
  %indvars.iv = phi i64 [ %indvars.iv.next, %body.checked ], [ 0, %entry.split.checked ]
  %more.checked.not = icmp eq i64 %indvars.iv, %4
  br i1 %more.checked.not, label %done, label %body.checked

body.checked:                                     ; preds = %loop.checked
  %8 = add nuw nsw i64 %indvars.iv, %5
  call void @work(i64 %8)
  %indvars.iv.next = add nuw nsw i64 %indvars.iv, 1
  %lftr.wideiv = trunc i64 %indvars.iv.next to i32
  %exitcond.not = icmp eq i32 %7, %lftr.wideiv
  br i1 %exitcond.not, label %fail, label %loop.checked, !llvm.loop !5

entry.split:                                      ; preds = %entry
  %9 = add nuw nsw i64 %1, %2
  %10 = zext i32 %length to i64
  %11 = icmp ult i64 %9, %10
  %12 = freeze i1 %11
  br i1 %12, label %loop.preheader, label %entry.split.checked, !prof !0

loop.preheader:                                   ; preds = %entry.split
  %more.not6 = icmp eq i32 %count.fr, 0
  br i1 %more.not6, label %done, label %body.preheader

body.preheader:                                   ; preds = %loop.preheader
  br label %body

body:                                             ; preds = %body.preheader, %body
  %i8 = phi i32 [ %next, %body ], [ 0, %body.preheader ]
  %index17 = phi i64 [ %13, %body ], [ %2, %body.preheader ]
  call void @work(i64 %index17)
  %next = add nuw i32 %i8, 1
  %13 = add nuw nsw i64 %index17, 1
  %more.not = icmp eq i32 %next, %count.fr
  br i1 %more.not, label %done.loopexit, label %body

fail:                                             ; preds = %body.checked
  call void @throw()
  unreachable

done.loopexit:                                    ; preds = %body
  br label %done

done:                                             ; preds = %done.loopexit, %loop.checked, %loop.preheader
  ret void
}

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare i32 @llvm.smax.i32(i32, i32) #1

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare i32 @llvm.umax.i32(i32, i32) #1

attributes #0 = { noreturn }
attributes #1 = { nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }

!0 = !{!"branch_weights", i32 1048575, i32 1}
!1 = distinct !{!1, !2, !3}
!2 = !{!"llvm.loop.isvectorized", i32 1}
!3 = !{!"llvm.loop.unroll.disable"}
!4 = distinct !{!4, !2, !3}
!5 = distinct !{!5, !2, !3}
