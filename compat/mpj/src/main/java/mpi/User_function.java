package mpi;

/** The function of a program's op. */
public abstract class User_function {
  public User_function() {}

  /** Sets {@code inOut} to {@code in op inOut}, for so many items from those offsets on. */
  public abstract void Call(
      Object in, int inOffset, Object inOut, int inOutOffset, int count, Datatype type)
      throws MPIException;
}
