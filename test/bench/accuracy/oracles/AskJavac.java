import com.sun.source.tree.*;
import com.sun.source.util.*;
import java.nio.file.*;
import java.util.*;
import javax.lang.model.element.*;
import javax.lang.model.util.Elements;
import javax.tools.*;

/** Prints, as a line of JSON for each call in a folder of Java, what javac resolves it to. */
public class AskJavac extends TreePathScanner<Void, Void> {
  private static Path root;
  private static Trees trees;
  private static Elements elements;

  public static void main(String[] arguments) throws Exception {
    root = Path.of(arguments[0]).toAbsolutePath();
    JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    List<Path> paths = Files.walk(root).filter(path -> path.toString().endsWith(".java")).toList();
    var files = compiler.getStandardFileManager(null, null, null).getJavaFileObjectsFromPaths(paths);
    // An annotation from an optional dependency is an error, after which javac must go on.
    var options = List.of("-cp", arguments[1], "-proc:none", "-Xmaxerrs", "1000000", "--should-stop=ifError=FLOW");
    var task = (JavacTask) compiler.getTask(null, null, problem -> {}, options, null, files);
    trees = Trees.instance(task);
    elements = task.getElements();
    var units = task.parse();
    task.analyze();
    for (CompilationUnitTree unit : units) new AskJavac().scan(unit, null);
  }

  @Override
  public Void visitMethodInvocation(MethodInvocationTree call, Void unused) {
    report(call, call.getMethodSelect(), true);
    return super.visitMethodInvocation(call, unused);
  }

  @Override
  public Void visitNewClass(NewClassTree call, Void unused) {
    report(call, call.getIdentifier(), false);
    return super.visitNewClass(call, unused);
  }

  private void report(Tree call, Tree name, boolean isNamedLast) {
    CompilationUnitTree unit = getCurrentPath().getCompilationUnit();
    SourcePositions positions = trees.getSourcePositions();
    // A call that the compiler adds, such as `super()`, has no end.
    long end = positions.getEndPosition(unit, name);
    if (end < 0 || !(trees.getElement(getCurrentPath()) instanceof ExecutableElement callee)) return;

    boolean isConstructor = callee.getKind() == ElementKind.CONSTRUCTOR;
    boolean isImplied = elements.getOrigin(callee) == Elements.Origin.MANDATED;
    TreePath target = trees.getPath(isConstructor && isImplied ? callee.getEnclosingElement() : callee);
    // The constructor of an anonymous class is written nowhere.
    boolean isAnonymous = call instanceof NewClassTree creation && creation.getClassBody() != null;
    long offset = isNamedLast ? end - 1 : positions.getStartPosition(unit, name);
    System.out.printf(
        "{%s,\"start\":%d,\"name\":\"%s\",\"targets\":[%s],\"external\":%b}%n",
        position(unit, offset),
        unit.getLineMap().getLineNumber(positions.getStartPosition(unit, call)),
        isAnonymous ? name.toString().replaceAll("<.*|.*\\.", "") : (isConstructor ? callee.getEnclosingElement() : callee).getSimpleName(),
        target == null || isAnonymous ? "" : "{" + position(target.getCompilationUnit(), startOf(target)) + "}",
        target == null && !isAnonymous);
  }

  private static long startOf(TreePath path) {
    return trees.getSourcePositions().getStartPosition(path.getCompilationUnit(), path.getLeaf());
  }

  private static String position(CompilationUnitTree unit, long offset) {
    String file = root.relativize(Path.of(unit.getSourceFile().toUri())).toString().replace('\\', '/');
    return "\"file\":\"" + file + "\",\"line\":" + unit.getLineMap().getLineNumber(offset);
  }
}
