; pass: ordered-sums
; A sum of cheap terms is kept from the vectoriser, and a sum of quotients is left to it.

define double @cheap(ptr %items, i64 %count) {
entry:
  br label %loop

loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %sum = phi double [ 0.0, %entry ], [ %added, %loop ]
  %element = getelementptr inbounds double, ptr %items, i64 %i
  %value = load double, ptr %element
  %term = fmul double %value, %value
  %added = fadd double %sum, %term
  %next = add nuw i64 %i, 1
  %more = icmp ult i64 %next, %count
  br i1 %more, label %loop, label %done

done:
  %result = phi double [ %added, %loop ]
  ret double %result
}

define double @slow(ptr %items, i64 %count) {
entry:
  br label %loop

loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %sum = phi double [ 0.0, %entry ], [ %added, %loop ]
  %element = getelementptr inbounds double, ptr %items, i64 %i
  %value = load double, ptr %element
  %term = fdiv double 1.0, %value
  %added = fadd double %sum, %term
  %next = add nuw i64 %i, 1
  %more = icmp ult i64 %next, %count
  br i1 %more, label %loop, label %done

done:
  %result = phi double [ %added, %loop ]
  ret double %result
}
