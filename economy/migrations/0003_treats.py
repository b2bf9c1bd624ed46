import django.core.validators
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("economy", "0002_erasable_reasons")]

    operations = [
        migrations.AddField(
            "terms",
            "treat_price",
            models.PositiveIntegerField(
                db_default=5,
                default=5,
                help_text="Tea, coffee or a simit for another player. 0 turns treats off.",
                validators=[django.core.validators.MaxValueValidator(100000000)],
                verbose_name="price of a treat",
            ),
        ),
        migrations.AlterField(
            "transfer",
            "kind",
            models.CharField(
                choices=[
                    ("welcome", "Welcome chips"),
                    ("bonus", "Daily bonus"),
                    ("refill", "Refill"),
                    ("stake", "Stake"),
                    ("refund", "Stake returned"),
                    ("payout", "Winnings"),
                    ("purchase", "Purchase"),
                    ("treat", "Treat"),
                    ("vip", "VIP"),
                    ("league", "League prize"),
                    ("correction", "Correction"),
                ],
                max_length=12,
                verbose_name="kind",
            ),
        ),
    ]
