from django.db import models

from campaign.models import Campaign, Membership, RandomId
from casefiles.models.files import CaseFile
from casefiles.models.uploads import Upload


class Handout(RandomId):
    """A file or a picture that the GM has put in players' hands."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="handouts")
    file = models.OneToOneField(CaseFile, models.CASCADE, null=True, related_name="handout")
    picture = models.ForeignKey(Upload, models.CASCADE, null=True, related_name="+")
    caption = models.CharField(max_length=80, blank=True)

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=models.Q(file=None) ^ models.Q(picture=None), name="file_or_picture"
            )
        ]

    def __str__(self) -> str:
        return self.file.title if self.file else self.caption or "A picture"


class Holding(models.Model):
    handout = models.ForeignKey(Handout, models.CASCADE, related_name="holdings")
    member = models.ForeignKey(Membership, models.CASCADE, related_name="+", db_index=False)
    shown_at = models.DateTimeField()
    seen = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["member", "handout"], name="held_once")]

    def __str__(self) -> str:
        return str(self.member)
