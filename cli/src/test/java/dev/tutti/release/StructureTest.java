package dev.tutti.release;

import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.library.Architectures;
import com.tngtech.archunit.library.Architectures.LayeredArchitecture;
import com.tngtech.archunit.library.dependencies.SliceAssignment;
import com.tngtech.archunit.library.dependencies.SliceIdentifier;
import java.util.Arrays;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Packages depend on one another in one direction. */
class StructureTest {
  private static final JavaClasses MAIN =
      new ClassFileImporter()
          .withImportOption(
              location -> !location.contains("test-classes") && !location.contains("-tests.jar"))
          .importPackages("dev.tutti");

  // Released packages hold a module's entry points, and also the values and interfaces that its
  // insides use. Each of these parts counts as a package of its own, or as the one
  // that it would be in if it could move.
  private static final Map<String, String> PARTS =
      Map.of(
          "simulator\\.(Simulator|Checker|SimulatorProvider|Faults|SimulationFailure(?!\\$Kind))",
          " (entry points)",
          "launcher\\.Launcher|gpu\\.(Gpu|PlacementTable)|mpi\\.MpiInstallation",
          " (entry points)",
          "launcher\\.(Job|Launch|TransportLauncher|LaunchedRank|LauncherWatch|RankWatch|RankMain)",
          " (for transports)",
          "simulator\\.SimulatedJob",
          ".job");

  // Spans and ops are made of host memory and kernels, whose interfaces take spans and ops.
  private static final Pattern API_CORE =
      Pattern.compile("dev\\.tutti(\\.(spi|request|host|kernel|storage))?");

  @Test
  void noPackagesFormACycle() {
    slices()
        .assignedFrom(
            new SliceAssignment() {
              @Override
              public SliceIdentifier getIdentifierOf(JavaClass type) {
                String name =
                    API_CORE.matcher(type.getPackageName()).matches()
                        ? "dev.tutti"
                        : type.getPackageName();
                return !name.startsWith("dev.tutti")
                    ? SliceIdentifier.ignore()
                    : SliceIdentifier.of(name + partOf(type));
              }

              @Override
              public String getDescription() {
                return "packages";
              }
            })
        .should()
        .beFreeOfCycles()
        .check(MAIN);
  }

  /** The lists are those of docs/internals/architecture.md, from the top down. */
  @ParameterizedTest
  @CsvSource({
    "dev.tutti.engine, adapter solo session front shortcut collective algorithm algorithm.hosts algorithm.flat plan schedule p2p progress memory matching call link placement",
    "dev.tutti.simulator, job search run check network threads log outcome choice setup",
    "dev.tutti.diagnostics, profile replay recording intercept journal",
    "dev.tutti.sharedmemory, protocol wait heap ring copy control channel",
    "dev.tutti.compat, call comm topology group request op buffer datatype error",
    "dev.tutti.toolkit, checkpoint file io array tasks sort sparse call",
    "dev.tutti, host kernel storage"
  })
  void eachLayerUsesOnlyThoseBelow(String module, String names) {
    String[] layers = names.split(" ", -1);
    LayeredArchitecture rule =
        Architectures.layeredArchitecture().consideringOnlyDependenciesInLayers();
    for (String layer : layers) {
      rule = rule.layer(layer).definedBy(module + "." + layer);
    }
    rule = rule.whereLayer(layers[0]).mayNotBeAccessedByAnyLayer();
    for (int i = 1; i < layers.length; i++) {
      rule = rule.whereLayer(layers[i]).mayOnlyBeAccessedByLayers(Arrays.copyOf(layers, i));
    }
    rule.check(MAIN);
  }

  private static String partOf(JavaClass type) {
    return PARTS.entrySet().stream()
        .filter(part -> type.getName().matches("dev\\.tutti\\.(" + part.getKey() + ")(\\$.*)?"))
        .map(Map.Entry::getValue)
        .findFirst()
        .orElse("");
  }
}
