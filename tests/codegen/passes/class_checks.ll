; pass: class-checks
; The second check of a class goes. Another class's check stays.

@first = external global i32 #0
@second = external global i32 #0

declare void @initialize(ptr)

define void @checks() {
entry:
  %state1 = load i32, ptr @first
  %isNew1 = icmp eq i32 %state1, 0
  br i1 %isNew1, label %initialize1, label %repeated

initialize1:
  call void @initialize(ptr @first)
  br label %repeated

repeated:
  %state2 = load i32, ptr @first
  %isNew2 = icmp eq i32 %state2, 0
  br i1 %isNew2, label %initialize2, label %other

initialize2:
  call void @initialize(ptr @first)
  br label %other

other:
  %state3 = load i32, ptr @second
  %isNew3 = icmp eq i32 %state3, 0
  br i1 %isNew3, label %initialize3, label %done

initialize3:
  call void @initialize(ptr @second)
  br label %done

done:
  ret void
}

attributes #0 = { "class-state" }
