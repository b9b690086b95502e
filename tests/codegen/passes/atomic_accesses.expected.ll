@state = external global i32 #0

define i32 @accesses(ptr %shared, i64 %value) {
  %local = alloca i64, align 8
  store i64 %value, ptr %local, align 8
  store atomic i64 %value, ptr %shared unordered, align 8
  store i64 %value, ptr %shared, align 1
  %halves = or i64 %value, 1
  store atomic volatile i64 %halves, ptr %shared unordered, align 8
  %real = load atomic double, ptr %shared unordered, align 8
  %bits = bitcast double %real to i64
  %term = load double, ptr %shared, align 8
  %sum = fadd double %term, 1.000000e+00
  store double %sum, ptr %shared, align 8
  %lanes = load <2 x i64>, ptr %shared, align 8
  %isInitialized = load atomic i32, ptr @state acquire, align 4
  ret i32 %isInitialized
}

attributes #0 = { "class-state" }
