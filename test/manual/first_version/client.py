from car1_app.client import Robot

with Robot() as robot:
    print(robot.say("go to the table").wait()["ok"])

    task = robot.send([{"intent": "navigate_to", "slots": {"location": "kitchen"}}])
    for event in task.events():
        if event.kind == "feedback" and event.data["progress"] > 0.5:
            task.cancel()
    print(task.wait()["results"])
