; pass: check-versioning
; The sum leaves by either version of the loop.

declare void @throw() noreturn

define i32 @sum(ptr %items, i64 %length, i64 %count) {
entry:
  br label %loop

loop:
  %i = phi i64 [ 0, %entry ], [ %next, %body ]
  %sum = phi i32 [ 0, %entry ], [ %newSum, %body ]
  %isWithin = icmp ult i64 %i, %length
  br i1 %isWithin, label %body, label %fault

body:
  %address = getelementptr inbounds i32, ptr %items, i64 %i
  %item = load i32, ptr %address
  store i32 0, ptr %address
  %newSum = add i32 %sum, %item
  %next = add nuw i64 %i, 1
  %goesOn = icmp ult i64 %next, %count
  br i1 %goesOn, label %loop, label %done

fault:
  call void @throw()
  unreachable

done:
  ret i32 %newSum
}
