# What the executive says of a plan's outcome.
done: Done.
arrived: I have arrived.
remark_nearby: I do not fit there, so I came as near as I could.
remark_short: "I could not get all the way. I stopped {distance_m:.1f} metres short."
requested: The robot has taken the request.
resuming: "Carrying on: I'll {plan}."
endless_limit: I stopped after {minutes} minutes, which is my limit.
speed_set: OK, I'll keep to {speed}.
speed_next: I'm not moving now. I'll keep to {speed} on a task that starts within a minute.
speed_no_slower: "{speed} is as slow as I go."
speed_no_faster: "{speed} is as fast as I go."
not_needed: There was no need, so I did nothing.
failed: "I could not {step}: {why}."
cannot_recall: "The request to {step} has gone out, and I cannot take it back. Use the robot's own stop if it carries on."
has_dropped: "I have dropped {object}."
notice_dropped: The robot has dropped what it was holding.
notice_taught_unread: What the robot was taught cannot be read, so its places, routines, times and keep-out rules may be missing. Mend the file.

# By the source of a stop that the user may not know of.
halted_by_reflex: I heard stop. Say continue to go on.
halted_by_heartbeat: I stopped because I lost touch with the body.
halted_by_skills: I stopped because my motion control went silent.
halted_by_voice: I stopped because my hearing or my voice failed.
halted_by_odometry: I stopped because my sensors went silent.
halted_by_gate: I stopped because my safety gate restarted.
halted_by_other_driver: Something else is driving the robot, so I gave way.

# By the gate's warning after a stop.
warning_not_halted: I cannot see that the robot has stopped. Use its emergency stop!
warning_still_driven: Something else keeps telling the robot to move. I am holding the brake until it ends.

# By a result's reason.
reason_aborted: the robot gave up
reason_already_holding: I am already holding something
reason_base_busy: something else is driving the robot
reason_battery_empty: my battery is empty
reason_blocked: the way is blocked
reason_canceled: it was canceled
reason_cannot_see: I cannot see objects
reason_cannot_tell: I cannot tell whether the condition holds
reason_dropped: I dropped it
reason_failed: the robot reported a failure
reason_fallen: I have fallen; say reset
reason_far_short: navigation ended far from there
reason_fell_off: it did not stay where I set it down
reason_fixed_speed: what I am doing has only one speed
reason_goal_occupied: something is standing on that spot
reason_goal_off_map: that spot is off the map
reason_grasp_failed: I could not get a grip on it
reason_hidden: I cannot see it from anywhere that I could reach it from
reason_internal_error: something went wrong in my software
reason_invalid_goal: the request was out of range
reason_kept_out: it leads where I was told not to go
reason_nav2_setup: navigation is not set up rightly
reason_no_free_spot: there is no room to set it down
reason_no_gate: my safety gate is not running
reason_no_odometry: my sensors are silent
reason_no_path: there is no way there
reason_no_sideways: I cannot move sideways
reason_no_way_round: there is no room to go round it
reason_not_caught: it keeps moving, and I could not catch it
reason_not_found: I looked and did not find it
reason_not_holding: I am not holding anything
reason_not_localised: I do not know where I am on the map
reason_nothing_to_resume: nothing was stopped in the last minute
reason_object_in_the_way: something on the floor is in my way, and I cannot get round it
reason_obstacle: something is in the way, so I stopped short of it
reason_out_of_reach: it is out of my reach
reason_preempted: another command took over
reason_queue_full: too many commands are waiting
reason_rejected: the robot refused it
reason_server_silent: the robot did not answer in time, so I stopped
reason_start_occupied: the map shows an obstacle where I stand
reason_start_off_map: I am off the map
reason_still_busy: the last request is still running and cannot be interrupted
reason_stuck: I am stuck
reason_taken_over: another program sent the robot elsewhere
reason_timeout: it took too long
reason_unavailable: that skill is unavailable, since its server is not running
reason_unknown_object: I know of no such object here
reason_unknown_place: I do not know where that is
