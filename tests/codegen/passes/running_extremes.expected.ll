define float @greatest(ptr %items, i64 %count) {
entry:
  br label %loop

loop:                                             ; preds = %loop, %entry
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %most = phi float [ 0.000000e+00, %entry ], [ %newMost, %loop ]
  %other = phi float [ 0.000000e+00, %entry ], [ %newOther, %loop ]
  %address = getelementptr float, ptr %items, i64 %i
  %item = load float, ptr %address, align 4
  %isGreater = fcmp ogt float %item, %most
  %newMost = select i1 %isGreater, float %item, float %most, !prof !0
  %isLess = fcmp olt float %item, %other
  %newOther = select i1 %isLess, float 1.000000e+00, float %other
  %next = add i64 %i, 1
  %more = icmp ne i64 %next, %count
  br i1 %more, label %loop, label %done

done:                                             ; preds = %loop
  %sum = fadd float %newMost, %newOther
  ret float %sum
}

!0 = !{!"branch_weights", i32 1, i32 1048575}
