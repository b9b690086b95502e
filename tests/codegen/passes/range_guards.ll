; pass: check-versioning
; A bounds check goes if its index has a fixed step, or is a byte. Any other stays.

declare void @throw() noreturn
declare void @work(i64)

define void @fixed_step(ptr %items, i32 %length, i32 %count) {
entry:
  br label %loop

loop:
  %i = phi i32 [ 0, %entry ], [ %next, %body ]
  %index = mul i32 %i, 3
  %isInside = icmp ult i32 %index, %length
  br i1 %isInside, label %body, label %fail

body:
  %element = getelementptr inbounds i32, ptr %items, i32 %index
  store i32 %i, ptr %element
  %next = add nsw i32 %i, 1
  %more = icmp slt i32 %next, %count
  br i1 %more, label %loop, label %done

fail:
  call void @throw()
  unreachable

done:
  ret void
}

define void @byte(ptr %items, i32 %length, i32 %count) {
entry:
  br label %loop

loop:
  %i = phi i32 [ 0, %entry ], [ %next, %body ]
  %byte = load volatile i8, ptr %items
  %index = zext i8 %byte to i32
  %isInside = icmp ult i32 %index, %length
  br i1 %isInside, label %body, label %fail

body:
  %element = getelementptr inbounds i32, ptr %items, i32 %index
  store i32 %i, ptr %element
  %next = add nsw i32 %i, 1
  %more = icmp slt i32 %next, %count
  br i1 %more, label %loop, label %done

fail:
  call void @throw()
  unreachable

done:
  ret void
}

define void @unknown(ptr %items, i32 %length, i32 %count) {
entry:
  br label %loop

loop:
  %i = phi i32 [ 0, %entry ], [ %next, %body ]
  %index = load volatile i32, ptr %items
  %isInside = icmp ult i32 %index, %length
  br i1 %isInside, label %body, label %fail

body:
  %element = getelementptr inbounds i32, ptr %items, i32 %index
  store i32 %i, ptr %element
  %next = add nsw i32 %i, 1
  %more = icmp slt i32 %next, %count
  br i1 %more, label %loop, label %done

fail:
  call void @throw()
  unreachable

done:
  ret void
}

; The last round ends at the loop's own test, so a length that equals the count passes the guard. Past that test, the
; index is a 64-bit counter.
define void @tested_first(i32 %length, i32 %count, i32 %start) {
entry:
  br label %loop

loop:
  %i = phi i32 [ 0, %entry ], [ %next, %body ]
  %more = icmp ne i32 %i, %count
  br i1 %more, label %body, label %done

body:
  %index = add i32 %i, %start
  %wide = zext i32 %index to i64
  call void @work(i64 %wide)
  %next = add i32 %i, 1
  %isInside = icmp ult i32 %index, %length
  br i1 %isInside, label %loop, label %fail

fail:
  call void @throw()
  unreachable

done:
  ret void
}
