declare void @progress()

define void @column_sums(ptr %sums, ptr %table, i64 %rounds) {
entry:
  br label %round

round:                                            ; preds = %added, %entry
  %k = phi i64 [ 0, %entry ], [ %nextK, %added ]
  %other = getelementptr [100 x float], ptr %table, i64 %k
  br label %element

element:                                          ; preds = %element, %round
  %j = phi i64 [ 0, %round ], [ %nextJ, %element ]
  %source = getelementptr float, ptr %other, i64 %j
  %term = load float, ptr %source, align 4
  %place = getelementptr float, ptr %sums, i64 %j
  %sum = load float, ptr %place, align 4
  %newSum = fadd float %sum, %term
  store float %newSum, ptr %place, align 4
  %nextJ = add i64 %j, 1
  %moreElements = icmp ne i64 %nextJ, 100
  br i1 %moreElements, label %element, label %added

added:                                            ; preds = %element
  call void @progress()
  %nextK = add i64 %k, 1
  %moreRounds = icmp ne i64 %nextK, %rounds
  br i1 %moreRounds, label %round, label %done

done:                                             ; preds = %added
  ret void
}
