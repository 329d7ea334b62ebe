uint64 epoch        # rises with every stop, so that commands given before it stay void
string stop_source  # who asked for the latest stop; empty before the first
bool moving
bool obstacle       # the obstacle stop holds the body back
string warning      # about the latest stop: not_halted, still_driven, or empty
