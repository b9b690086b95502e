define i32 @factorial(i32 %n) {
entry:
  %isLast = icmp slt i32 %n, 2
  br i1 %isLast, label %last, label %deeper

last:                                             ; preds = %entry
  ret i32 1

deeper:                                           ; preds = %entry
  %less = sub i32 %n, 1
  %isLast.i = icmp slt i32 %less, 2
  br i1 %isLast.i, label %last.i, label %deeper.i

last.i:                                           ; preds = %deeper
  br label %factorial.1.exit

deeper.i:                                         ; preds = %deeper
  %less.i = sub i32 %less, 1
  %rest.i = notail call i32 @factorial(i32 %less.i)
  %product.i = mul i32 %less, %rest.i
  br label %factorial.1.exit

factorial.1.exit:                                 ; preds = %deeper.i, %last.i
  %rest1 = phi i32 [ 1, %last.i ], [ %product.i, %deeper.i ]
  %product = mul i32 %n, %rest1
  ret i32 %product
}
