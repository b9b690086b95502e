define i32 @fields(ptr %object, i64 %index, i1 %isSet) {
  %element = getelementptr i8, ptr %object, i64 %index
  %here = getelementptr inbounds i8, ptr %object, i64 16
  %old = load i32, ptr %here, align 4
  br i1 %isSet, label %read, label %write

read:                                             ; preds = %0
  %1 = getelementptr inbounds i8, ptr %object, i64 8
  %2 = getelementptr inbounds i8, ptr %1, i64 4
  %value = load i32, ptr %2, align 4
  store i32 %value, ptr %element, align 4
  ret i32 %value

write:                                            ; preds = %0
  %3 = getelementptr inbounds i8, ptr %object, i64 8
  %4 = getelementptr inbounds i8, ptr %3, i64 4
  %5 = getelementptr inbounds i8, ptr %object, i64 16
  store i32 %old, ptr %4, align 4
  store i32 0, ptr %5, align 4
  ret i32 0
}
