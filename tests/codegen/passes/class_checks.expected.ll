@first = external global i32 #0
@second = external global i32 #0

declare void @initialize(ptr)

define void @checks() {
entry:
  %state1 = load i32, ptr @first, align 4
  %isNew1 = icmp eq i32 %state1, 0
  br i1 %isNew1, label %initialize1, label %repeated

initialize1:                                      ; preds = %entry
  call void @initialize(ptr @first)
  br label %repeated

repeated:                                         ; preds = %initialize1, %entry
  %state2 = load i32, ptr @first, align 4
  %isNew2 = icmp eq i32 %state2, 0
  br i1 false, label %initialize2, label %other

initialize2:                                      ; preds = %repeated
  call void @initialize(ptr @first)
  br label %other

other:                                            ; preds = %initialize2, %repeated
  %state3 = load i32, ptr @second, align 4
  %isNew3 = icmp eq i32 %state3, 0
  br i1 %isNew3, label %initialize3, label %done

initialize3:                                      ; preds = %other
  call void @initialize(ptr @second)
  br label %done

done:                                             ; preds = %initialize3, %other
  ret void
}

attributes #0 = { "class-state" }
