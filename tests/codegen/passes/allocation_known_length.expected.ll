@record = external global i8

declare noalias ptr @monocc_new_array(ptr, i64)

define i32 @lengths(i64 %count, ptr %other) {
  %new = call ptr @monocc_new_array(ptr @record, i64 %count) #0
  %newPlace = getelementptr inbounds i8, ptr %new, i64 8
  %1 = trunc i64 %count to i32
  %otherPlace = getelementptr inbounds i8, ptr %other, i64 8
  %otherLength = load i32, ptr %otherPlace, align 4, !invariant.load !0
  %sum = add i32 %1, %otherLength
  ret i32 %sum
}

attributes #0 = { "monocc-element-size"="4" "monocc-size"="16" }

!0 = !{}
