from car1_app.command import main

if __name__ == "__main__":
    main()
