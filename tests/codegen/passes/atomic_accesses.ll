; pass: atomic-accesses
; Only an aligned scalar that another thread can reach is marked, and no real that is only computed with.
; A class's state is acquired.

@state = external global i32 #0

define i32 @accesses(ptr %shared, i64 %value) {
  %local = alloca i64
  store i64 %value, ptr %local
  store i64 %value, ptr %shared, align 8
  store i64 %value, ptr %shared, align 1
  %halves = or i64 %value, 1
  store i64 %halves, ptr %shared, align 8
  %real = load double, ptr %shared, align 8
  %bits = bitcast double %real to i64
  %term = load double, ptr %shared, align 8
  %sum = fadd double %term, 1.0
  store double %sum, ptr %shared, align 8
  %lanes = load <2 x i64>, ptr %shared, align 8
  %isInitialized = load i32, ptr @state
  ret i32 %isInitialized
}

attributes #0 = { "class-state" }
