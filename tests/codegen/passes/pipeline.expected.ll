; Function Attrs: mustprogress nofree norecurse nosync nounwind willreturn memory(none)
define i32 @root(i32 %x) local_unnamed_addr #0 {
  %result.i = add i32 %x, 1
  ret i32 %result.i
}

attributes #0 = { mustprogress nofree norecurse nosync nounwind willreturn memory(none) }
