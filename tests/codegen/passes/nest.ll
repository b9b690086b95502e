; pass: jammed-updates
; A call in the outer loop may see the row, or change what later rounds do, so there is no looking ahead.

declare void @progress()

define void @column_sums(ptr %sums, ptr %table, i64 %rounds) {
entry:
  br label %round

round:
  %k = phi i64 [ 0, %entry ], [ %nextK, %added ]
  %other = getelementptr [100 x float], ptr %table, i64 %k
  br label %element

element:
  %j = phi i64 [ 0, %round ], [ %nextJ, %element ]
  %source = getelementptr float, ptr %other, i64 %j
  %term = load float, ptr %source
  %place = getelementptr float, ptr %sums, i64 %j
  %sum = load float, ptr %place
  %newSum = fadd float %sum, %term
  store float %newSum, ptr %place
  %nextJ = add i64 %j, 1
  %moreElements = icmp ne i64 %nextJ, 100
  br i1 %moreElements, label %element, label %added

added:
  call void @progress()
  %nextK = add i64 %k, 1
  %moreRounds = icmp ne i64 %nextK, %rounds
  br i1 %moreRounds, label %round, label %done

done:
  ret void
}
