; pass: jammed-sums
; Four rounds' sums are made in one loop, if those rounds will run and their stores miss what they read.

define void @windows(ptr %signal, ptr %output, i64 %rounds, i64 %terms) {
entry:
  br label %round

round:
  %i = phi i64 [ 0, %entry ], [ %nextI, %summed ]
  %window = getelementptr float, ptr %signal, i64 %i
  br label %term

term:
  %j = phi i64 [ 0, %round ], [ %nextJ, %term ]
  %sum = phi float [ 0.0, %round ], [ %newSum, %term ]
  %address = getelementptr float, ptr %window, i64 %j
  %value = load float, ptr %address
  %newSum = fadd float %sum, %value
  %nextJ = add i64 %j, 1
  %moreTerms = icmp ne i64 %nextJ, %terms
  br i1 %moreTerms, label %term, label %summed

summed:
  %place = getelementptr float, ptr %output, i64 %i
  store float %newSum, ptr %place
  %nextI = add i64 %i, 1
  %moreRounds = icmp ne i64 %nextI, %rounds
  br i1 %moreRounds, label %round, label %done

done:
  ret void
}
