define i64 @keep(ptr %items, i64 %count, ptr %kept, i64 %room) {
entry:
  %0 = add i64 %count, -1
  %1 = freeze i64 %0
  %2 = icmp uge i64 %1, 31
  br i1 %2, label %entry.split, label %entry.split.checked

entry.split.checked.loopexit:                     ; preds = %scan
  br label %entry.split.checked

entry.split.checked:                              ; preds = %entry.split.checked.loopexit, %entry
  %3 = phi i64 [ 0, %entry ], [ %used, %entry.split.checked.loopexit ]
  %4 = phi i64 [ 0, %entry ], [ %31, %entry.split.checked.loopexit ]
  br label %loop.checked

loop.checked:                                     ; preds = %latch.checked, %entry.split.checked
  %i.checked = phi i64 [ %4, %entry.split.checked ], [ %next.checked, %latch.checked ]
  %used.checked = phi i64 [ %3, %entry.split.checked ], [ %nowUsed.checked, %latch.checked ]
  %address.checked = getelementptr inbounds i32, ptr %items, i64 %i.checked
  %item.checked = load i32, ptr %address.checked, align 4, !tbaa !0
  %passes.checked = icmp sgt i32 %item.checked, 0
  br i1 %passes.checked, label %check.checked, label %latch.checked

check.checked:                                    ; preds = %loop.checked
  %isFull.checked = icmp eq i64 %used.checked, %room
  br i1 %isFull.checked, label %full.loopexit, label %store.checked

store.checked:                                    ; preds = %check.checked
  %place.checked = getelementptr inbounds i32, ptr %kept, i64 %used.checked
  store i32 %item.checked, ptr %place.checked, align 4, !tbaa !0
  %more.checked = add i64 %used.checked, 1
  br label %latch.checked

latch.checked:                                    ; preds = %store.checked, %loop.checked
  %nowUsed.checked = phi i64 [ %used.checked, %loop.checked ], [ %more.checked, %store.checked ]
  %next.checked = add i64 %i.checked, 1
  %goesOn.checked = icmp ne i64 %next.checked, %count
  br i1 %goesOn.checked, label %loop.checked, label %done.loopexit, !llvm.loop !3

entry.split:                                      ; preds = %entry
  br label %loop

loop:                                             ; preds = %latch, %entry.split
  %pending.0 = phi i64 [ 0, %entry.split ], [ %pending.1, %latch ]
  %window.0 = phi i64 [ -32, %entry.split ], [ %window.1, %latch ]
  %i = phi i64 [ 0, %entry.split ], [ %next, %latch ]
  %used = phi i64 [ 0, %entry.split ], [ %nowUsed, %latch ]
  %5 = icmp ne i64 %pending.0, 0
  br i1 %5, label %round, label %scan.preheader

scan.preheader:                                   ; preds = %loop
  br label %scan

scan:                                             ; preds = %scan.preheader, %32
  %window.3 = phi i64 [ %6, %32 ], [ %window.0, %scan.preheader ]
  %6 = add i64 %window.3, 32
  %7 = sub i64 %1, 31
  %8 = icmp uge i64 %6, %7
  %9 = select i1 %8, i64 %7, i64 %6
  %10 = mul i64 %9, 4
  %11 = getelementptr i8, ptr %items, i64 %10
  %12 = load <32 x i32>, ptr %11, align 4
  %13 = icmp sgt <32 x i32> %12, zeroinitializer
  %14 = freeze <32 x i1> %13
  %15 = bitcast <32 x i1> %14 to i32
  %16 = zext i32 %15 to i64
  %17 = zext i1 %8 to i64
  %18 = shl i64 %17, 31
  %19 = or i64 %16, %18
  %20 = sub i64 %6, %9
  %21 = lshr i64 %19, %20
  %22 = lshr i64 %21, 4
  %23 = xor i64 %21, %22
  %24 = and i64 %23, 268435455
  %25 = call i64 @llvm.ctpop.i64(i64 %21)
  %26 = icmp ugt i64 %25, 8
  %27 = call i64 @llvm.ctpop.i64(i64 %24)
  %28 = icmp ule i64 %27, 2
  %29 = and i1 %26, %28
  %30 = mul i64 %6, 1
  %31 = add i64 0, %30
  br i1 %29, label %entry.split.checked.loopexit, label %32

32:                                               ; preds = %scan
  %33 = icmp ne i64 %21, 0
  br i1 %33, label %round.loopexit, label %scan

round.loopexit:                                   ; preds = %32
  br label %round

round:                                            ; preds = %round.loopexit, %loop
  %pending.2 = phi i64 [ %pending.0, %loop ], [ %21, %round.loopexit ]
  %window.2 = phi i64 [ %window.0, %loop ], [ %6, %round.loopexit ]
  %34 = call i64 @llvm.cttz.i64(i64 %pending.2, i1 true)
  %35 = add i64 %window.2, %34
  %36 = sub i64 %pending.2, 1
  %37 = and i64 %pending.2, %36
  %38 = mul i64 %35, 1
  %39 = add i64 0, %38
  %address = getelementptr inbounds i32, ptr %items, i64 %39
  %item = load i32, ptr %address, align 4, !tbaa !0
  %passes = icmp sgt i32 %item, 0
  br i1 %passes, label %check, label %latch, !prof !5

check:                                            ; preds = %round
  %isFull = icmp eq i64 %used, %room
  br i1 %isFull, label %full.loopexit1, label %store

store:                                            ; preds = %check
  %place = getelementptr inbounds i32, ptr %kept, i64 %used
  %40 = ptrtoint ptr %place to i64
  %41 = ptrtoint ptr %address to i64
  %42 = sub i64 %40, %41
  %43 = add i64 %42, -1
  %44 = icmp ult i64 %43, 135
  br i1 %44, label %45, label %48, !prof !6

45:                                               ; preds = %store
  %46 = add i64 %35, 1
  %47 = sub i64 %46, 32
  br label %48

48:                                               ; preds = %store, %45
  %pending.3 = phi i64 [ 0, %45 ], [ %37, %store ]
  %window.4 = phi i64 [ %47, %45 ], [ %window.2, %store ]
  store i32 %item, ptr %place, align 4, !tbaa !0
  %more = add i64 %used, 1
  br label %latch

latch:                                            ; preds = %48, %round
  %pending.1 = phi i64 [ %pending.3, %48 ], [ %37, %round ]
  %window.1 = phi i64 [ %window.4, %48 ], [ %window.2, %round ]
  %nowUsed = phi i64 [ %used, %round ], [ %more, %48 ]
  %next = add i64 %39, 1
  %goesOn = icmp ne i64 %next, %count
  br i1 %goesOn, label %loop, label %done.loopexit2, !llvm.loop !7

full.loopexit:                                    ; preds = %check.checked
  br label %full

full.loopexit1:                                   ; preds = %check
  br label %full

full:                                             ; preds = %full.loopexit1, %full.loopexit
  ret i64 -1

done.loopexit:                                    ; preds = %latch.checked
  br label %done

done.loopexit2:                                   ; preds = %latch
  br label %done

done:                                             ; preds = %done.loopexit2, %done.loopexit
  %nowUsed.lcssa = phi i64 [ %nowUsed.checked, %done.loopexit ], [ %nowUsed, %done.loopexit2 ]
  ret i64 %nowUsed.lcssa
}

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare i64 @llvm.ctpop.i64(i64) #0

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare i64 @llvm.cttz.i64(i64, i1 immarg) #1

attributes #0 = { nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
attributes #1 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }

!0 = !{!1, !1, i64 0}
!1 = !{!"number element", !2, i64 0}
!2 = !{!"root"}
!3 = distinct !{!3, !4}
!4 = !{!"llvm.loop.isvectorized", i32 1}
!5 = !{!"branch_weights", i32 1048575, i32 1}
!6 = !{!"branch_weights", i32 1, i32 1048575}
!7 = distinct !{!7, !4, !8}
!8 = !{!"llvm.loop.unroll.disable"}
