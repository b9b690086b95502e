; pass: check-versioning
; An invariant null check moves before the loop, and the loop with the check remains as a fallback.

declare void @throw() noreturn
declare void @work(i32)

define void @null_check(ptr %object, i32 %count) {
entry:
  br label %loop

loop:
  %i = phi i32 [ 0, %entry ], [ %next, %body ]
  call void @work(i32 %i)
  %isNull = icmp eq ptr %object, null
  br i1 %isNull, label %fail, label %body

body:
  store i32 %i, ptr %object
  %next = add nsw i32 %i, 1
  %more = icmp slt i32 %next, %count
  br i1 %more, label %loop, label %done

fail:
  call void @throw()
  unreachable

done:
  ret void
}
