; pass: recursion
; The unit's method is inlined into itself, once.

define i32 @factorial(i32 %n) {
entry:
  %isLast = icmp slt i32 %n, 2
  br i1 %isLast, label %last, label %deeper

last:
  ret i32 1

deeper:
  %less = sub i32 %n, 1
  %rest = notail call i32 @factorial(i32 %less)
  %product = mul i32 %n, %rest
  ret i32 %product
}
