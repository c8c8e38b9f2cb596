from django.contrib.auth.models import Group
from django.urls import path
from rest_framework import routers, serializers, viewsets

from blackfile.urls import health


class RowSerializer(serializers.ModelSerializer):
    class Meta:
        model = Group
        fields = ["id", "name"]


class Rows(viewsets.ModelViewSet):
    queryset = Group.objects.all()
    serializer_class = RowSerializer


router = routers.SimpleRouter()
router.register("rows", Rows)
urlpatterns = [*router.urls, path("healthz", health)]
