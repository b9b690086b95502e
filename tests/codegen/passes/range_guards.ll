; pass: check-versioning
; A bounds check goes if its index has a fixed step, or is a byte. Any other stays.

declare void @throw() noreturn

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
