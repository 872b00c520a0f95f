import dev.tutti.*;
import java.lang.management.ManagementFactory;

/** Says whether its JVM has a debugger's agent, and whether java.io is open to it. */
public class Packed {
  public static void main(String[] args) {
    boolean debugged = ManagementFactory.getRuntimeMXBean().getInputArguments().toString().contains("jdwp");
    boolean open = Object.class.getModule().isOpen("java.io", Packed.class.getModule());
    Tutti.run(comm -> Printer.print(comm.rank() + " " + debugged + " " + open + " " + java.util.List.of(args)));
  }
}

class Printer {
  static void print(String text) {
    System.out.println(text);
  }
}
