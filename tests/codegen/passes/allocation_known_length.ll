; pass: known-length
; The length of a new array is the one that was asked for. That of another is still loaded.

@record = external global i8

declare noalias ptr @monocc_new_array(ptr, i64)

define i32 @lengths(i64 %count, ptr %other) {
  %new = call ptr @monocc_new_array(ptr @record, i64 %count) #0
  %newPlace = getelementptr inbounds i8, ptr %new, i64 8
  %newLength = load i32, ptr %newPlace, !invariant.load !{}
  %otherPlace = getelementptr inbounds i8, ptr %other, i64 8
  %otherLength = load i32, ptr %otherPlace, !invariant.load !{}
  %sum = add i32 %newLength, %otherLength
  ret i32 %sum
}

attributes #0 = { "monocc-size"="16" "monocc-element-size"="4" }
