package screenproof.hosted.dex;

import com.googlecode.d2j.DexConstants;
import com.googlecode.d2j.DexType;
import com.googlecode.d2j.node.DexAnnotationNode;
import com.googlecode.d2j.node.DexClassNode;
import com.googlecode.d2j.node.DexCodeNode;
import com.googlecode.d2j.node.DexDebugNode;
import com.googlecode.d2j.node.DexFileNode;
import com.googlecode.d2j.node.DexMethodNode;
import com.googlecode.d2j.node.insn.DexLabelStmtNode;
import com.googlecode.d2j.reader.DexFileReader;
import com.googlecode.d2j.visitors.DexClassVisitor;
import com.googlecode.d2j.visitors.DexFileVisitor;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** Finds and reads single classes in an APK's dex files. */
final class DexIndex {
  private static final int MAX_DEX_BYTES = 256 << 20;

  private record Entry(DexFileReader file, int index, boolean isInterface) {}

  private final NavigableMap<String, Entry> classes = new TreeMap<>();

  private final Map<String, Optional<String>> constructorOwners = new ConcurrentHashMap<>();

  DexIndex(List<Path> files) throws IOException {
    for (Path file : files) {
      try (InputStream in = Files.newInputStream(file)) {
        if (new String(in.readNBytes(4), StandardCharsets.US_ASCII).equals("dex\n")) {
          add(new DexFileReader(Files.readAllBytes(file)));
          continue;
        }
      }
      try (ZipFile zip = new ZipFile(file.toFile())) {
        ZipEntry entry = zip.getEntry("classes.dex");
        for (int number = 2; entry != null; entry = zip.getEntry("classes" + number++ + ".dex")) {
          try (InputStream in = zip.getInputStream(entry)) {
            add(new DexFileReader(in.readNBytes(MAX_DEX_BYTES)));
          }
        }
      }
    }
  }

  Set<String> names() {
    return classes.keySet();
  }

  /**
   * The class that declares a constructor. R8 drops one that only calls its parent's, and ART then
   * finds that.
   */
  String ownerOfConstructor(String name, String descriptor) {
    if (!has(name) || AppClassLoader.isSystemClass(name.replace('/', '.'))) {
      return name;
    }
    Optional<String> parent = constructorOwners.get(name + descriptor);
    if (parent == null) {
      DexClassNode type =
          read(
              name,
              DexFileReader.SKIP_CODE
                  | DexFileReader.SKIP_DEBUG
                  | DexFileReader.SKIP_ANNOTATION
                  | DexFileReader.SKIP_FIELD_CONSTANT);
      boolean declares =
          type.methods != null
              && type.methods.stream()
                  .anyMatch(
                      method ->
                          method.method.getName().equals("<init>")
                              && method.method.getDesc().equals(descriptor));
      parent = declares ? Optional.empty() : Optional.of(Instructions.nameOf(type.superClass));
      constructorOwners.put(name + descriptor, parent);
    }
    return parent.map(above -> ownerOfConstructor(above, descriptor)).orElse(name);
  }

  private void add(DexFileReader file) {
    file.accept(
        new DexFileVisitor() {
          private int index;

          @Override
          public DexClassVisitor visit(
              int access, String type, String parent, String[] interfaces) {
            // As in ART, the first definition wins.
            classes.putIfAbsent(
                Instructions.nameOf(type),
                new Entry(file, index++, (access & DexConstants.ACC_INTERFACE) != 0));
            return null;
          }
        },
        0);
  }

  boolean has(String name) {
    return classes.containsKey(name);
  }

  boolean isInterface(String name) {
    return classes.get(name).isInterface();
  }

  /**
   * Reads a class, followed by the outlines of the classes that enclose it or that it encloses. The
   * JVM rejects reflection on a nested class unless both sides describe the nesting alike.
   */
  DexFileNode readWithFamily(String name) {
    DexFileNode family = new DexFileNode();
    family.clzs.add(read(name, 0));
    for (String outer = enclosingOf(family.clzs.get(0)); outer != null; ) {
      DexClassNode outline = outline(outer);
      family.clzs.add(outline);
      outer = enclosingOf(outline);
    }
    for (String inner : classes.subMap(name + "$", name + "%").keySet()) {
      DexClassNode outline = outline(inner);
      if (name.equals(enclosingOf(outline))) {
        family.clzs.add(outline);
      }
    }
    return family;
  }

  private DexClassNode outline(String name) {
    DexClassNode type =
        read(
            name,
            DexFileReader.SKIP_CODE | DexFileReader.SKIP_DEBUG | DexFileReader.SKIP_FIELD_CONSTANT);
    type.methods = null;
    type.fields = null;
    return type;
  }

  DexClassNode read(String name, int flags) {
    Entry entry = classes.get(name);
    DexFileNode holder = new DexFileNode();
    synchronized (entry.file()) {
      entry.file().accept(holder, entry.index(), flags | DexFileReader.DONT_SANITIZE_NAMES);
    }
    DexClassNode type = holder.clzs.get(0);
    for (DexMethodNode method : type.methods == null ? List.<DexMethodNode>of() : type.methods) {
      if (method.codeNode != null && method.codeNode.debugNode != null) {
        dropLinesPastTheEnd(method.codeNode);
      }
    }
    if (type.anns != null) {
      // A nested class is found by its name, so one that a shrinker moved away counts as top-level.
      String outer = enclosingOf(type);
      boolean nested = outer != null && has(outer) && name.startsWith(outer + "$");
      type.anns.removeIf(
          annotation ->
              annotation.type.equals(DexConstants.ANNOTATION_MEMBER_CLASSES_TYPE)
                  || (!nested
                      && annotation.type.matches("Ldalvik/annotation/(Enclosing|Inner).*")));
    }
    return type;
  }

  /** R8 gives many methods one table of lines, as long as the longest of them. */
  private static void dropLinesPastTheEnd(DexCodeNode code) {
    List<DexDebugNode.DexDebugOpNode> lines = code.debugNode.debugNodes;
    while (code.stmts.get(code.stmts.size() - 1) instanceof DexLabelStmtNode last) {
      code.stmts.remove(code.stmts.size() - 1);
      while (!lines.isEmpty() && lines.get(lines.size() - 1).label == last.label) {
        lines.remove(lines.size() - 1);
      }
    }
  }

  private static String enclosingOf(DexClassNode type) {
    for (DexAnnotationNode annotation :
        type.anns == null ? List.<DexAnnotationNode>of() : type.anns) {
      if (annotation.type.startsWith("Ldalvik/annotation/Enclosing")) {
        Object value = annotation.items.get(0).value;
        if (value instanceof DexType outer) {
          return Instructions.nameOf(outer.desc);
        }
        if (value instanceof com.googlecode.d2j.Method method) {
          return Instructions.nameOf(method.getOwner());
        }
      }
    }
    return null;
  }
}
