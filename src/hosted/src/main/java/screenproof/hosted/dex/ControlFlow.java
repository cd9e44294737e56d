package screenproof.hosted.dex;

import com.googlecode.d2j.DexLabel;
import com.googlecode.d2j.node.TryCatchNode;
import java.util.Arrays;
import java.util.List;

/** The edges between a method's instructions, by index. */
final class ControlFlow {
  private static final int[] NONE = {};

  /** Where an instruction goes on when it completes. */
  final int[][] successors;

  /** Where it goes when it throws, with the registers as they were before it. */
  final int[][] handlers;

  final int[][] predecessors;

  ControlFlow(Instructions code, List<TryCatchNode> tries) {
    int count = code.list.size();
    successors = new int[count][];
    handlers = new int[count][];
    Arrays.fill(handlers, NONE);
    for (int i = 0; i < count; i++) {
      Instruction instruction = code.list.get(i);
      boolean continues = instruction.op.canContinue();
      successors[i] = positions(code, instruction.jumps, continues ? 1 : 0);
      if (continues) {
        successors[i][instruction.jumps.length] = i + 1;
      }
    }
    for (TryCatchNode block : tries) {
      int[] targets = positions(code, block.handler, 0);
      for (int i = code.positionOf(block.start); i < code.positionOf(block.end); i++) {
        if (code.list.get(i).op.canThrow()) {
          handlers[i] = targets;
        }
      }
    }
    predecessors = reverse(successors, handlers);
  }

  private static int[] positions(Instructions code, DexLabel[] labels, int spare) {
    int[] positions = new int[labels.length + spare];
    for (int i = 0; i < labels.length; i++) {
      positions[i] = code.positionOf(labels[i]);
    }
    return positions;
  }

  private static int[][] reverse(int[][]... graphs) {
    int[] counts = new int[graphs[0].length];
    for (int[][] graph : graphs) {
      for (int[] targets : graph) {
        for (int to : targets) {
          counts[to]++;
        }
      }
    }
    int[][] sources = new int[counts.length][];
    Arrays.setAll(sources, to -> new int[counts[to]]);
    for (int[][] graph : graphs) {
      for (int from = 0; from < graph.length; from++) {
        for (int to : graph[from]) {
          sources[to][--counts[to]] = from;
        }
      }
    }
    return sources;
  }
}
