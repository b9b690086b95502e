; pass: check-versioning
; A devirtualised call's guard moves before the loop, which then makes no indirect call.

@record = external global i8

define i32 @guarded_call(ptr %object, ptr %target, i32 %count) {
entry:
  br label %loop

loop:
  %sum = phi i32 [ 1, %entry ], [ %next, %called ]
  %type = load ptr, ptr %object
  %isExpected = icmp eq ptr %type, @record
  br i1 %isExpected, label %called, label %otherwise

otherwise:
  %returned = call i32 %target(ptr %object)
  br label %called

called:
  %result = phi i32 [ 3, %loop ], [ %returned, %otherwise ]
  %next = mul i32 %sum, %result
  %more = icmp slt i32 %next, %count
  br i1 %more, label %loop, label %done

done:
  ret i32 %next
}
