// This folder is a whole program, so its cases show what the compiler does when it knows every type.
Opaque.Use(DevirtualizedCalls.Setup.Objects());
Opaque.Use(new GuardedDelegates.Setup().Make());
var setup = new GuardedVirtualDelegates.Setup();
Opaque.Use(setup.Make(setup.Stepper()));
