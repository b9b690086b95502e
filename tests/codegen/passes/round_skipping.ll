; pass: round-skipping
; An array's elements are tested a window at a time. The store may be to one of them, so it is watched.

define i64 @keep(ptr %items, i64 %count, ptr %kept, i64 %room) {
entry:
  br label %loop

loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %used = phi i64 [ 0, %entry ], [ %nowUsed, %latch ]
  %address = getelementptr inbounds i32, ptr %items, i64 %i
  %item = load i32, ptr %address, !tbaa !0
  %passes = icmp sgt i32 %item, 0
  br i1 %passes, label %check, label %latch

check:
  %isFull = icmp eq i64 %used, %room
  br i1 %isFull, label %full, label %store

store:
  %place = getelementptr inbounds i32, ptr %kept, i64 %used
  store i32 %item, ptr %place, !tbaa !0
  %more = add i64 %used, 1
  br label %latch

latch:
  %nowUsed = phi i64 [ %used, %loop ], [ %more, %store ]
  %next = add i64 %i, 1
  %goesOn = icmp ne i64 %next, %count
  br i1 %goesOn, label %loop, label %done

full:
  ret i64 -1

done:
  ret i64 %nowUsed
}

!0 = !{!1, !1, i64 0}
!1 = !{!"number element", !2, i64 0}
!2 = !{!"root"}
