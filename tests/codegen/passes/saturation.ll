; pass: saturation
; A sum that is clamped to its operands' range saturates. One with another limit does not.

define i32 @to_byte(i8 %a, i8 %b) {
  %left = zext i8 %a to i32
  %right = zext i8 %b to i32
  %sum = add i32 %left, %right
  %limited = call i32 @llvm.smin.i32(i32 %sum, i32 255)
  ret i32 %limited
}

define i32 @to_other_limit(i8 %a, i8 %b) {
  %left = zext i8 %a to i32
  %right = zext i8 %b to i32
  %sum = add i32 %left, %right
  %limited = call i32 @llvm.smin.i32(i32 %sum, i32 200)
  ret i32 %limited
}
