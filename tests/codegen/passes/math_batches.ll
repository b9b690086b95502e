; pass: math-batches
; The first loop has two of the C library's functions, and gets the hint. The second has one.

define void @loops(ptr %items, i64 %count) {
entry:
  br label %chain

chain:
  %i = phi i64 [ 0, %entry ], [ %nextI, %chain ]
  %first = getelementptr double, ptr %items, i64 %i
  %x = load double, ptr %first
  %exp = call double @llvm.exp.f64(double %x)
  %sum = fadd double %exp, 1.0
  %log = call double @llvm.log.f64(double %sum)
  store double %log, ptr %first
  %nextI = add i64 %i, 1
  %moreI = icmp ne i64 %nextI, %count
  br i1 %moreI, label %chain, label %single

single:
  %j = phi i64 [ 0, %chain ], [ %nextJ, %single ]
  %second = getelementptr double, ptr %items, i64 %j
  %y = load double, ptr %second
  %sin = call double @llvm.sin.f64(double %y)
  store double %sin, ptr %second
  %nextJ = add i64 %j, 1
  %moreJ = icmp ne i64 %nextJ, %count
  br i1 %moreJ, label %single, label %done

done:
  ret void
}
