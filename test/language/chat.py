"""One speaker's talk with the dialogue, every turn of which is accepted."""

from car1_llm.dialogue import Context, Dialogue


class Chat(Dialogue):
    def __init__(self, catalog, store=None):
        super().__init__(catalog, store)
        self.context = Context()

    def hear(self, text, world=None, **heard):
        self.reload()
        return self._take(self.respond(text, self.context, world, **heard))

    def hear_model(self, text, proposed, world):
        return self._take(self.judge(text, proposed, self.context, world))

    def hear_client(self, proposed, world):
        return self._take(self.accept(proposed, self.context, world))

    def _take(self, response):
        self.context = response.context
        return self.commit(response)
