; pass: speculation
; A square root stays behind its branch, where an addition becomes a select.

define double @root(double %x) {
entry:
  %isNegative = fcmp olt double %x, 0.0
  br i1 %isNegative, label %done, label %compute
compute:
  %root = call double @llvm.sqrt.f64(double %x)
  br label %done
done:
  %result = phi double [ 0.0, %entry ], [ %root, %compute ]
  ret double %result
}

define double @sum(double %x) {
entry:
  %isNegative = fcmp olt double %x, 0.0
  br i1 %isNegative, label %done, label %compute
compute:
  %sum = fadd double %x, 1.0
  br label %done
done:
  %result = phi double [ 0.0, %entry ], [ %sum, %compute ]
  ret double %result
}
