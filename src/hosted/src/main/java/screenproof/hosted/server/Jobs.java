package screenproof.hosted.server;

import android.app.IServiceConnection;
import android.app.job.IJobCallback;
import android.app.job.IJobScheduler;
import android.app.job.IJobService;
import android.app.job.JobInfo;
import android.app.job.JobParameters;
import android.app.job.JobScheduler;
import android.app.job.JobWorkItem;
import android.content.ComponentName;
import android.content.Intent;
import android.content.pm.ParceledListSlice;
import android.os.Binder;
import android.os.IBinder;
import android.os.RemoteException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Answers {@code JobScheduler}. The device is always charging, and never idle. */
final class Jobs extends IJobScheduler.Default {
  /** A phone takes a moment to start even a job that is due. */
  private static final long LEAST_DELAY_MILLIS = 200;

  private record Key(String namespace, int id) {}

  private final SystemServer system;
  private final Map<Key, Job> jobs = new LinkedHashMap<>();

  private final class Job extends IJobCallback.Default {
    final Binder binder = new Binder();
    final Deque<JobWorkItem> work = new ArrayDeque<>();
    final Key key;
    final JobInfo info;
    Runnable timer;
    IServiceConnection connection;
    boolean awaitsNetwork;
    int workInHand;
    int failures;

    Job(Key key, JobInfo info) {
      this.key = key;
      this.info = info;
      binder.attachInterface(this, IJobCallback.class.getName());
    }

    void runAfter(long millis) {
      timer =
          system.timers.after(
              Math.max(LEAST_DELAY_MILLIS, millis), () -> system.whenRunning(this::bind));
    }

    void bind() throws RemoteException {
      awaitsNetwork =
          info.getRequiredNetwork() != null && screenproof.hosted.runtime.Network.isOffline();
      if (jobs.get(key) != this || awaitsNetwork) {
        return;
      }
      JobParameters parameters =
          new JobParameters(
              binder,
              key.namespace(),
              key.id(),
              info.getExtras(),
              info.getTransientExtras(),
              info.getClipData(),
              info.getClipGrantFlags(),
              false,
              info.isExpedited(),
              info.isUserInitiated(),
              null,
              null,
              null);
      connection =
          new IServiceConnection.Default() {
            @Override
            public void connected(ComponentName name, IBinder service, boolean dead)
                throws RemoteException {
              if (service != null) {
                IJobService.Stub.asInterface(service).startJob(parameters);
              }
            }
          };
      system.services.bind(new Intent().setComponent(info.getService()), connection, true);
    }

    void stop() throws RemoteException {
      system.timers.cancel(timer);
      if (connection != null && system.process != null) {
        system.services.unbind(connection);
      }
      connection = null;
    }

    @Override
    public void acknowledgeStartMessage(int id, boolean goesOn) {
      if (!goesOn) {
        jobFinished(id, false);
      }
    }

    @Override
    public void jobFinished(int id, boolean retry) {
      SystemServer.change(
          () -> {
            stop();
            if (jobs.get(key) != this) {
              return;
            }
            if (retry) {
              runAfter(info.getInitialBackoffMillis() * ++failures);
            } else if (info.isPeriodic() || !work.isEmpty()) {
              runAfter(info.getIntervalMillis());
            } else {
              jobs.remove(key);
            }
          });
    }

    @Override
    public JobWorkItem dequeueWork(int id) {
      return SystemServer.query(
          () -> {
            JobWorkItem item = work.poll();
            if (item != null) {
              workInHand++;
            } else if (workInHand == 0) {
              jobFinished(id, false);
            }
            return item;
          });
    }

    @Override
    public boolean completeWork(int id, int workId) {
      return SystemServer.query(() -> workInHand-- > 0);
    }
  }

  Jobs(SystemServer system) {
    this.system = system;
  }

  @Override
  public int schedule(String namespace, JobInfo info) {
    return SystemServer.query(
        () -> {
          if (system.packages.servicesFor(new Intent().setComponent(info.getService())).isEmpty()) {
            throw new IllegalArgumentException("No such service " + info.getService());
          }
          cancel(namespace, info.getId());
          Job job = new Job(new Key(namespace, info.getId()), info);
          jobs.put(job.key, job);
          if (!info.isRequireDeviceIdle() && info.getTriggerContentUris() == null) {
            job.runAfter(
                info.isPeriodic()
                    ? info.getIntervalMillis() - info.getFlexMillis()
                    : info.getMinLatencyMillis());
          } else if (info.hasLateConstraint()) {
            job.runAfter(info.getMaxExecutionDelayMillis());
          }
          return JobScheduler.RESULT_SUCCESS;
        });
  }

  @Override
  public int enqueue(String namespace, JobInfo info, JobWorkItem item) {
    return SystemServer.query(
        () -> {
          Key key = new Key(namespace, info.getId());
          if (!jobs.containsKey(key)) {
            schedule(namespace, info);
          }
          jobs.get(key).work.add(new JobWorkItem(SystemServer.copyOf(item.getIntent())));
          return JobScheduler.RESULT_SUCCESS;
        });
  }

  @Override
  public void cancel(String namespace, int id) {
    cancelIf(new Key(namespace, id)::equals);
  }

  @Override
  public void cancelAll() {
    cancelIf(key -> true);
  }

  @Override
  public void cancelAllInNamespace(String namespace) {
    cancelIf(key -> Objects.equals(key.namespace(), namespace));
  }

  @Override
  public Map<String, ParceledListSlice<JobInfo>> getAllPendingJobs() {
    Map<String, ParceledListSlice<JobInfo>> all = new HashMap<>();
    SystemServer.change(
        () ->
            jobs.keySet()
                .forEach(
                    key ->
                        all.put(key.namespace(), getAllPendingJobsInNamespace(key.namespace()))));
    return all;
  }

  @Override
  public ParceledListSlice<JobInfo> getAllPendingJobsInNamespace(String namespace) {
    return SystemServer.query(
        () ->
            new ParceledListSlice<>(
                jobs.values().stream()
                    .filter(job -> Objects.equals(job.key.namespace(), namespace))
                    .map(job -> job.info)
                    .collect(Collectors.toList())));
  }

  @Override
  public JobInfo getPendingJob(String namespace, int id) {
    return SystemServer.query(
        () ->
            Optional.ofNullable(jobs.get(new Key(namespace, id)))
                .map(job -> job.info)
                .orElse(null));
  }

  /** A job that was running is tried again later. */
  void onNetworkChanged() {
    jobs.values().stream().filter(job -> job.awaitsNetwork).forEach(job -> job.runAfter(0));
  }

  void onProcessDied(boolean wasStopped) {
    for (Job job : jobs.values()) {
      if (wasStopped) {
        system.timers.cancel(job.timer);
      } else if (job.connection != null) {
        job.connection = null;
        job.runAfter(job.info.getInitialBackoffMillis() * ++job.failures);
      }
    }
    if (wasStopped) {
      jobs.clear();
    }
  }

  private void cancelIf(Predicate<Key> which) {
    SystemServer.change(
        () -> {
          for (Key key : List.copyOf(jobs.keySet())) {
            if (which.test(key)) {
              jobs.remove(key).stop();
            }
          }
        });
  }
}
