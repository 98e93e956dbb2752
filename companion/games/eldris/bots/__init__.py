"""The solo coach, the bot that plays a thief in a dealt game, and the reviews of both."""
