import com.sun.management.OperatingSystemMXBean;
import java.io.File;
import java.lang.management.ManagementFactory;
import robocode.control.BattleSpecification;
import robocode.control.BattlefieldSpecification;
import robocode.control.RobocodeEngine;
import robocode.control.RobotSpecification;
import robocode.control.events.BattleAdaptor;
import robocode.control.events.RoundEndedEvent;

/** Prints Robocode's turns per CPU-second with two sample bots, once the JVM is warm. Takes Robocode's home. */
public class RobocodeTurns extends BattleAdaptor {
    private static final int WARM_UP_ROUNDS = 100;
    private static final int TIMED_ROUNDS = 100;

    private volatile long turns;

    @Override
    public void onRoundEnded(RoundEndedEvent event) {
        turns += event.getTurns();
    }

    public static void main(String[] arguments) {
        var out = System.out;
        var system = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
        RobocodeEngine.setLogMessagesEnabled(false);
        var engine = new RobocodeEngine(new File(arguments[0]));
        RobotSpecification[] robots = engine.getLocalRepository("sample.Tracker,sample.Crazy");
        if (robots.length != 2) {
            throw new IllegalStateException("Robocode's sample bots are missing");
        }
        var field = new BattlefieldSpecification(800, 600);
        engine.runBattle(new BattleSpecification(WARM_UP_ROUNDS, field, robots), true);

        var counter = new RobocodeTurns();
        engine.addBattleListener(counter);
        long before = system.getProcessCpuTime();
        engine.runBattle(new BattleSpecification(TIMED_ROUNDS, field, robots), true);
        out.println(counter.turns / ((system.getProcessCpuTime() - before) / 1e9));
        System.exit(0);
    }
}
