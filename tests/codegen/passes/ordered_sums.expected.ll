define double @cheap(ptr %items, i64 %count) {
entry:
  br label %loop

loop:                                             ; preds = %loop, %entry
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %sum = phi double [ 0.000000e+00, %entry ], [ %added, %loop ]
  %element = getelementptr inbounds double, ptr %items, i64 %i
  %value = load double, ptr %element, align 8
  %term = fmul double %value, %value
  %added = fadd double %sum, %term
  %next = add nuw i64 %i, 1
  %more = icmp ult i64 %next, %count
  br i1 %more, label %loop, label %done, !llvm.loop !0

done:                                             ; preds = %loop
  %result = phi double [ %added, %loop ]
  ret double %result
}

define double @slow(ptr %items, i64 %count) {
entry:
  br label %loop

loop:                                             ; preds = %loop, %entry
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %sum = phi double [ 0.000000e+00, %entry ], [ %added, %loop ]
  %element = getelementptr inbounds double, ptr %items, i64 %i
  %value = load double, ptr %element, align 8
  %term = fdiv double 1.000000e+00, %value
  %added = fadd double %sum, %term
  %next = add nuw i64 %i, 1
  %more = icmp ult i64 %next, %count
  br i1 %more, label %loop, label %done

done:                                             ; preds = %loop
  %result = phi double [ %added, %loop ]
  ret double %result
}

!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.isvectorized", i32 1}
