; pass: address-sinking
; An address with a constant offset goes to each block that uses it, with the one that it starts from. Others stay.

define i32 @fields(ptr %object, i64 %index, i1 %isSet) {
  %pair = getelementptr inbounds i8, ptr %object, i64 8
  %second = getelementptr inbounds i8, ptr %pair, i64 4
  %element = getelementptr i8, ptr %object, i64 %index
  %here = getelementptr inbounds i8, ptr %object, i64 16
  %old = load i32, ptr %here
  br i1 %isSet, label %read, label %write
read:
  %value = load i32, ptr %second
  store i32 %value, ptr %element
  ret i32 %value
write:
  store i32 %old, ptr %second
  store i32 0, ptr %here
  ret i32 0
}
