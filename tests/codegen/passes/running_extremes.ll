; pass: running-extremes
; The choice of the greatest so far is marked as predictable. One that keeps another value is not.

define float @greatest(ptr %items, i64 %count) {
entry:
  br label %loop

loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %most = phi float [ 0.0, %entry ], [ %newMost, %loop ]
  %other = phi float [ 0.0, %entry ], [ %newOther, %loop ]
  %address = getelementptr float, ptr %items, i64 %i
  %item = load float, ptr %address
  %isGreater = fcmp ogt float %item, %most
  %newMost = select i1 %isGreater, float %item, float %most
  %isLess = fcmp olt float %item, %other
  %newOther = select i1 %isLess, float 1.0, float %other
  %next = add i64 %i, 1
  %more = icmp ne i64 %next, %count
  br i1 %more, label %loop, label %done

done:
  %sum = fadd float %newMost, %newOther
  ret float %sum
}
