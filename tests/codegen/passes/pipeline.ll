; pass: pipeline
; At -O1, a forced callee is inlined, and no offered body is left behind.

define i32 @root(i32 %x) {
  %result = call i32 @forced(i32 %x)
  ret i32 %result
}

define available_externally i32 @forced(i32 %x) alwaysinline {
  %slot = alloca i32
  store i32 %x, ptr %slot
  %read = load i32, ptr %slot
  %result = add i32 %read, 1
  ret i32 %result
}
